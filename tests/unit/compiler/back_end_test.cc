#include <bit>
#include <catch2/catch.hpp>
#include <cstdlib>
#include <limits>

#include "compiler/codegen/generate_code.h"
#include "compiler/codegen/null_checks.h"
#include "compiler/codegen/selector.h"
#include "compiler/codegen/split_longs.h"
#include "compiler/ir/loops.h"
#include "compiler/ir/parser.h"
#include "compiler/ir/verifier.h"
#include "compiler/regalloc/checker.h"
#include "compiler/target/target.h"
#include "tests/unit/compiler/program_model.h"
#include "tests/unit/compiler/random_program.h"

namespace hexart::compiler::test {
namespace {

// HEXART_TEST_SEEDS=N tries more programs.
uint32_t seed_count() {
  const char* wanted = std::getenv("HEXART_TEST_SEEDS");
  return wanted != nullptr ? std::stoul(wanted) : 400;
}

class Parsed {
 public:
  explicit Parsed(const std::string& text) {
    Checked<std::vector<ParsedFunction>> functions =
        parse_functions(text, oracle_, sizeof(void*) == 4 ? Type::I32 : Type::I64);
    if (!functions.ok()) FAIL(functions.error().message);
    graph_ = std::move(functions.value()[0].graph);
    graph_->split_critical_edges();
    compute_frequencies(*graph_);
  }

  Graph& graph() { return *graph_; }

 private:
  DeclaredOracle oracle_;
  std::unique_ptr<Graph> graph_;
};

#if defined(__x86_64__)

TEST_CASE("stack maps describe inlined frames, virtual objects and elided locks") {
  Parsed parsed(R"(func @f(%o: ref, %i: i32, %d: f64) {
    entry:
      %box = virtual_object [i8 12: %i], [ref 16: %box] locks=2 length=3 meta=@Box
      %caller = frame_state %o, _, %d resume_after at=@outer:7
      %s = frame_state %box, 5L at=@inner:3 state=%caller
      deoptimize.unreached at=@inner:9 state=%s
    })");
  const MachineCode code = generate_code(parsed.graph(), *find_target("x86_64"), {}).value();
  const StackMaps maps(code.stack_maps.data());
  REQUIRE(maps.size() == 1);
  const StackMap map = maps.find(maps.return_offset(0)).value();
  CHECK(map.cause()->reason == static_cast<uint8_t>(Reason::unreached));
  CHECK(map.cause()->dex_pc == 9);

  using Place = MappedValue::Place;
  using Kind = MappedValue::Type;
  const MappedValue box{Kind::ref, Place::virtual_object, 0};
  const FrameValues values = map.values();
  REQUIRE(values.frames.size() == 2);
  CHECK(values.frames[0].registers == std::vector<MappedEntry>{{0, box}, {1, {Kind::i64, Place::constant, 5}}});
  CHECK(values.frames[0].locks == std::vector<MappedLock>{{box, true}, {box, true}});
  CHECK(values.frames[1].site.resume == ResumeMode::continue_after);
  CHECK(values.frames[1].registers == std::vector<MappedEntry>{{0, {Kind::ref, Place::core_register, 7}},
                                                               {2, {Kind::f64, Place::float_register, 0}}});
  CHECK(values.objects.at(0).fields == std::vector<MappedEntry>{{8, {Kind::i32, Place::constant, 3}},
                                                                {12, {Kind::i8, Place::core_register, 6}},
                                                                {16, box}});
}

TEST_CASE("the back end names an op that it cannot compile") {
  Parsed parsed("func @f(%a: f64) {\nentry:\n%r = fma %a, %a, %a\nreturn %r\n}");
  CHECK(generate_code(parsed.graph(), *find_target("x86_64"), {}).error().message ==
        "the back end has no form for this 'fma'");
}

TEST_CASE("the checker catches a lost spill and an incomplete reference map") {
  Parsed parsed("func @f(%o: ref) {\nentry:\ncall void @entry\nreturn %o\n}");
  const Target& target = *find_target("x86_64");
  MachineFunction function;
  REQUIRE(select_instructions(parsed.graph(), target, function).ok());
  Allocation allocation = allocate_registers(function, target, linear_scan);
  REQUIRE(check_allocation(function, allocation).ok());
  SECTION("spill") { allocation.moves[0].to.index += 4; }
  SECTION("map") { allocation.references[0].slots.clear(); }
  CHECK(!check_allocation(function, allocation).ok());
}

TEST_CASE("all allocators pass the checker on every target") {
  const char* name = GENERATE("x86", "x86_64", "x86_64-v4", "arm", "arm64", "mips", "mips64");
  const Target& target = *find_target(name);
  const RegisterAllocator allocator = GENERATE(&linear_scan, &color_graph, nullptr);
  for (uint32_t seed = 0; seed < seed_count() / 4; ++seed) {
    DeclaredOracle oracle;
    Graph graph("seed " + std::to_string(seed), oracle, target.word_type());
    build_random_program(graph, target, seed);
    graph.split_critical_edges();
    compute_frequencies(graph);
    if (target.word_type() == Type::I32) split_longs(graph, [&](Op op) { return target.keeps_pairs(op); });
    MachineFunction function;
    if (const Checked<> selected = select_instructions(graph, target, function); !selected.ok())
      FAIL(selected.error().message);
    fold_null_checks(function);
    const Checked<> proof =
        check_allocation(function, allocator != nullptr ? allocate_registers(function, target, allocator)
                                                        : allocate_in_one_pass(function, target));
    INFO(name << ", " << graph.name() << ": " << (proof.ok() ? "" : proof.error().message));
    REQUIRE(proof.ok());
  }
}

TEST_CASE("random programs mean the same once their longs are split") {
  const bool keeps_pairs = GENERATE(false, true);
  for (uint32_t seed = 0; seed < seed_count(); ++seed) {
    DeclaredOracle oracle;
    Graph graph("seed " + std::to_string(seed), oracle, Type::I32);
    const std::vector<uint64_t> arguments = build_random_program(graph, *find_target("x86_64-v2"), seed);
    const Outcome expected = evaluate(graph, arguments);
    const std::vector<uint64_t> halves = split_arguments(graph, arguments);
    split_longs(graph, [&](Op) { return keeps_pairs; });
    if (const Checked<> sound = verify(graph); !sound.ok()) FAIL(sound.error().message);
    if (evaluate(graph, halves) != expected) FAIL(to_text(graph));
  }
}

#endif

#if defined(__x86_64__) || defined(__i386__) || defined(__arm__) || defined(__aarch64__)

#if defined(__aarch64__)
constexpr std::string_view kBaseline = "arm64";
#elif defined(__arm__)
constexpr std::string_view kBaseline = "arm";
#elif defined(__i386__)
constexpr std::string_view kBaseline = "x86";
#else
constexpr std::string_view kBaseline = "x86_64";
#endif

const Target& target_under_test() { return GENERATE(true, false) ? host_target() : *find_target(kBaseline); }

TEST_CASE("compiled arithmetic follows Java where the processor differs") {
  const Target& target = target_under_test();
  const auto run = [&](const char* type, const char* expression, uint64_t a, uint64_t b = 0) {
    Parsed parsed(std::string("func @f(%a: ") + type + ", %b: " + type + ") {\nentry:\n%r = " + expression +
                  "\nreturn %r\n}");
    return execute(parsed.graph(), target, std::vector{a, b}).result;
  };
  const auto bits = [](double value) { return std::bit_cast<uint64_t>(value); };
  const uint64_t nan = bits(std::numeric_limits<double>::quiet_NaN());

  CHECK(run("i32", "div %a, %b", 0x80000000, UINT32_MAX) == 0x80000000);
  CHECK(run("i64", "rem %a, %b", uint64_t{1} << 63, UINT64_MAX) == 0);
  CHECK(run("i32", "shl %a, %b", 1, 33) == 2);
  CHECK(run("i64", "leading_zeros %a", 0) == 64);
  CHECK(run("f64", "float_to_int i32 %a", nan) == 0);
  CHECK(run("f64", "float_to_int i32 %a", bits(1e10)) == INT32_MAX);
  CHECK(run("f64", "float_to_int i64 %a", bits(-1e30)) == uint64_t{1} << 63);
  CHECK(run("f64", "min %a, %b", bits(0.0), bits(-0.0)) == bits(-0.0));
  CHECK(run("f64", "max %a, %b", bits(-0.0), bits(0.0)) == bits(0.0));
  CHECK(run("f64", "max %a, %b", nan, bits(1)) == canonical(Type::F64, nan));
  CHECK(run("f64", "compare.eq %a, %b", nan, nan) == 0);
  CHECK(run("f64", "compare.le %a, %b", nan, bits(1)) == 0);
  CHECK(run("f64", "compare3 %a, %b imm=1", nan, bits(1)) == 1);
}

TEST_CASE("a 32-bit result is zero-extended even where it is an input that was cut") {
  const char* expression =
      GENERATE("compare_exchange.i32 %o, 1, %cut offset=8", "select %o_set, %cut, 2", "shl %cut, 0");
  Parsed parsed(
      std::string("func @f(%o: ref, %a: i64) {\nentry:\nstore.i32 %o, 5 offset=8\n%o_set = compare.ne %o, null\n") +
      "%cut = truncate %a\n%r = " + expression + "\n%wide = zero_extend %r\nreturn %wide\n}");
  CHECK(execute(parsed.graph(), host_target(), std::vector<uint64_t>{kObjectSize, 0x700000005}).result == 5);
}

TEST_CASE("random programs behave the same compiled and evaluated") {
  const Target& target = target_under_test();
  const auto strategy =
      GENERATE(AllocationStrategy::linear_scan, AllocationStrategy::graph_color, AllocationStrategy::single_pass);
  const uint32_t seeds = seed_count();
  uint32_t deoptimized = 0;
  for (uint32_t seed = 0; seed < seeds; ++seed) {
    DeclaredOracle oracle;
    Graph graph("seed " + std::to_string(seed), oracle, target.word_type());
    const std::vector<uint64_t> arguments = build_random_program(graph, target, seed);
    if (const Checked<> sound = verify(graph); !sound.ok()) FAIL(sound.error().message);
    const Outcome expected = evaluate(graph, arguments);
    if (execute(graph, target, arguments, strategy) != expected) FAIL(to_text(graph));
    deoptimized += expected.deoptimized ? 1 : 0;
  }
  CHECK(deoptimized > 0);
  CHECK(deoptimized < seeds / 2);
}

#endif

}  // namespace
}  // namespace hexart::compiler::test

#include "compiler/compile.h"

#include <fmt/core.h>

#include <charconv>
#include <set>

#include "compiler/build/inliner.h"
#include "compiler/build/jit_environment.h"
#include "compiler/codegen/generate_code.h"
#include "compiler/ir/builder.h"
#include "compiler/lower/lower.h"
#include "compiler/passes/pipeline.h"
#include "compiler/portable/portable.h"
#include "compiler/target/target.h"
#include "compiler/view/c1_format.h"
#include "compiler/view/trace.h"
#include "libdexfile/base/printable.h"
#include "libdexfile/bytecode/flow.h"
#include "libdexfile/classfile/class_file.h"
#include "runtime/classes/loader.h"
#include "runtime/code/compiled_code.h"
#include "runtime/diagnosis/options.h"
#include "runtime/image/shadow_classes.h"
#include "runtime/jvmti/hooks.h"
#include "runtime/options.h"
#include "runtime/stress_modes.h"

namespace hexart::compiler {

struct CompilerOptions {
  PassOptions passes;
  BuildOptions build;
  std::optional<AllocationStrategy> strategy;
  Backend backend = Backend::optimizing;
  bool lists_inlining = false;
  bool lists_machine_code = false;
  FILE* cfg_file = nullptr;
  // It counts and times passes across compilations, of which only one runs at a time.
  mutable std::optional<PassDriver> driver;
  mutable uint64_t compiled_bytes = 0;
  mutable int64_t inlinings_left = INT64_MAX;
};

namespace {

// A larger method stays interpreted. These bounds keep a compilation to seconds, and to hundreds of megabytes.
constexpr uint32_t kMaxCompiledUnits = 1U << 20;
constexpr size_t kMaxCompiledBlocks = 1U << 16;
// Work grows with the square of a nest's depth.
constexpr size_t kMaxLoopDepth = 256;

// By the stretches of code from each loop's header to its last branch back, which needs no analysis of its own.
bool has_too_deep_a_nest(const dex::MethodFlow& flow) {
  const std::span<const dex::MethodFlow::Block> blocks = flow.blocks();
  std::set<uint32_t> open_headers;
  for (size_t i = blocks.size(); i-- > 0;) {
    for (const uint32_t next : blocks[i].successors) {
      if (next <= i && blocks[next].is_loop_header) open_headers.insert(next);
    }
    if (open_headers.size() > kMaxLoopDepth) return true;
    open_headers.erase(i);
  }
  return false;
}

constexpr std::string_view kKnownOptions =
    "dump-after=PASSES, dump-file=FILE, dump-cfg=FILE, disable=PASSES, filter=TEXT, pass-limit=N, inlining-limit=N, "
    "verify, time, list-inlining, list-machine-code, no-inlining, no-intrinsics, "
    "compiler-backend=quick|optimizing|portable and register-allocation-strategy=linear-scan|graph-color|single-pass";

bool apply_option(CompilerOptions& options, std::string_view word) {
  const size_t equals = word.find('=');
  if (equals != std::string_view::npos) {
    const std::string_view name = word.substr(0, equals);
    const std::string_view value = word.substr(equals + 1);
    if (name == "dump-file" || name == "dump-cfg") {
      FILE*& file = name == "dump-file" ? options.passes.dump_file : options.cfg_file;
      return (file = std::fopen(std::string(value).c_str(), "we")) != nullptr;
    }
    if (name == "register-allocation-strategy") {
      const Checked<AllocationStrategy> strategy = find_allocation_strategy(value);
      if (strategy.ok()) options.strategy = strategy.value();
      return strategy.ok();
    }
    if (name == "compiler-backend") {
      const Checked<Backend> backend = find_backend(value);
      if (backend.ok()) options.backend = backend.value();
      return backend.ok();
    }
    if (name == "pass-limit" || name == "inlining-limit") {
      int64_t& limit = name == "pass-limit" ? options.passes.limit : options.inlinings_left;
      const auto [end, error] = std::from_chars(value.begin(), value.end(), limit);
      return error == std::errc() && end == value.end();
    }
    for (const auto& [known, text] :
         {std::pair{"dump-after", &options.passes.dump_after}, std::pair{"disable", &options.passes.disabled},
          std::pair{"filter", &options.passes.filter}}) {
      if (name != known) continue;
      *text = value;
      return true;
    }
    return false;
  }
  struct Switch {
    std::string_view name;
    bool& setting;
    bool value;
  };
  for (const Switch& known : {Switch{"verify", options.passes.verify, true}, Switch{"time", options.passes.time, true},
                              Switch{"list-inlining", options.lists_inlining, true},
                              Switch{"list-machine-code", options.lists_machine_code, true},
                              Switch{"no-inlining", options.build.inlines, false},
                              Switch{"no-intrinsics", options.build.uses_intrinsics, false}}) {
    if (word != known.name) continue;
    known.setting = known.value;
    return true;
  }
  return false;
}

// By the backend that was asked for: the boot image has quick code too, but all the time that it needs.
AllocationStrategy strategy_of(const CompilerOptions& options) {
  return options.strategy.value_or(options.backend == Backend::quick ? AllocationStrategy::single_pass
                                                                     : AllocationStrategy::linear_scan);
}

// Under stress, polls deoptimize. So each guard's frame state gets used, though the guard never fails.
void poll_before_guards(Graph& graph) {
  for (Node* guard : graph.collect(Op::Guard)) Builder::before(graph, guard).emit(Op::Poll, {}, {}, guard->state());
}

// -verbose:jit gives only the refusals.
void report_inlining(const Compilation& compilation, const CompilerOptions& options, bool is_verbose, Trace* trace) {
  if (options.lists_inlining)
    fmt::print(options.passes.dump_file, "calls of {}:\n", printable(compilation.graph.name()));
  for (const InliningDecision& decision : compilation.decisions) {
    if (is_verbose && !decision.objection.empty()) fmt::print(stderr, "[jit]   {}\n", describe(decision));
    if (!options.lists_inlining && trace == nullptr) continue;
    const std::string line = std::string(size_t{2} * decision.depth, ' ') + describe(decision);
    if (options.lists_inlining) fmt::print(options.passes.dump_file, "{}\n", line);
    if (trace != nullptr) trace->inlining.push_back(line);
  }
}

// In the form in which the method was loaded.
uint32_t source_size(const Method* method) {
  const dex::ClassDefinition& holder = definition_of(method->holder);
  return holder.format() == dex::ClassFormat::class_file ? dex::bytecode_size(holder, method->index())
                                                         : verified_body(method).code.units.size_bytes();
}

}  // namespace

Checked<std::shared_ptr<const CompilerOptions>> parse_compiler_options(const std::vector<std::string>& words) {
  const auto options = std::make_shared<CompilerOptions>();
  for (const std::string& word : words) {
    if (!apply_option(*options, word)) {
      return Error{fmt::format("bad compiler option '{}'; there are {}", word, kKnownOptions)};
    }
  }
  // A debugger may ask for any object that a frame refers to, so each must exist.
  if (jvmti::is_on) options->passes.disabled += ",replace-allocations,sink-allocations,remove-boxes";
  options->driver.emplace(options->passes);
  return options;
}

Backend backend_of(const CompilerOptions& options) { return options.backend; }

std::string timing_report(const CompilerOptions& options) {
  if (!options.passes.time) return {};
  return fmt::format("{}{} bytes of bytecode, with what was inlined\n", options.driver->timing_report(),
                     options.compiled_bytes);
}

Checked<CompiledMethod> compile_method(Thread& self, const CompileRequest& request, const Target& target,
                                       const CompilerOptions& options, RootPool& constants) {
  std::string name = describe(request.method);
  const bool is_watched = name.find(options.passes.filter) != std::string::npos;
  Trace own_trace;
  Trace* trace = request.trace != nullptr                    ? request.trace
                 : is_watched && options.cfg_file != nullptr ? &own_trace
                                                             : nullptr;
  TraceRecorder recorder(trace != nullptr ? *trace : own_trace, target);
  JitEnvironment environment(self, constants, request.is_ahead_of_time,
                             trace != nullptr || (is_watched && !options.passes.dump_after.empty()));
  if (request.is_ahead_of_time && is_dormant(request.method->holder)) environment.collect_premises();
  const MethodBody* body = environment.body_of(request.method);
  if (body == nullptr) return Error{"it has no verified code"};
  if (!body->has_balanced_locks) return Error{"its locks are not balanced"};
  if (body->code.size() > kMaxCompiledUnits || body->flow().blocks().size() > kMaxCompiledBlocks) {
    return Error{"it is too large"};
  }
  if (has_too_deep_a_nest(body->flow())) return Error{"its loops are nested too deeply"};

  BuildOptions build_options = options.build;
  build_options.is_ahead_of_time = request.is_ahead_of_time;
  build_options.favors_size = request.favors_size;
  build_options.is_quick = request.is_quick;
  if (request.is_quick) environment.assume_nothing();
  if (is_watched) build_options.inlinings_left = &options.inlinings_left;
  const bool is_verbose = hexart::options().verbose_jit && !request.is_quick;
  build_options.logs_inlining = trace != nullptr || (is_watched && (options.lists_inlining || is_verbose));
  Graph graph(std::move(name), environment, target.word_type());
  graph.set_vector_unit(&target);
  // An image serves later runs, any of which may be profiled.
  if (trace != nullptr || (!request.is_quick && (request.is_ahead_of_time || diagnosis_options().profiles()))) {
    graph.track_sources();
  }
  Compilation compilation(graph, environment, target, build_options);
  PassDriver& driver = *options.driver;
  driver.set_observer(trace != nullptr ? &recorder : nullptr);
  static_assert(Jit::kMethodEntry == MethodShape::kNoOsr);
  driver.run_required(graph, "build", [&] { build_graph(compilation, request.method, request.pc); });
  const auto run_pipeline = request.is_quick ? optimize_quickly : optimize;
  const auto lowering = [&](Graph&) {
    if (stress_modes.deoptimizes) poll_before_guards(graph);
    lower(graph, environment);
  };
  run_pipeline(graph, driver, {[&](Graph&) { return inline_calls(compilation); }, lowering});
  driver.set_observer(nullptr);
  if (build_options.logs_inlining) report_inlining(compilation, options, is_verbose, trace);

  std::string listing;
  const CodegenOptions codegen{.stubs = code_abi.stubs,
                               .verify = options.passes.verify,
                               .implicit_null_checks = true,
                               .strategy = strategy_of(options),
                               .allocated_listing = is_watched && options.lists_machine_code ? &listing : nullptr,
                               .observer = trace != nullptr ? &recorder : nullptr};
  Checked<MachineCode> code = Error{};
  const auto generate = request.is_portable ? generate_portable_code : generate_code;
  driver.run_required(graph, "generate", [&] { code = generate(graph, target, codegen); });
  if (!code.ok() && request.is_portable) {
    CompileRequest fallback = request;
    fallback.is_portable = false;
    CompiledMethod compiled = HEXART_TRY(compile_method(self, fallback, target, options, constants));
    compiled.declined = code.error().message;
    return compiled;
  }
  if (!code.ok()) return code.error();
  if (trace != nullptr) {
    trace->name = graph.name();
    trace->code = code.value();
  }
  if (trace == &own_trace) fmt::print(options.cfg_file, "{}", to_c1_format(own_trace));
  if (options.passes.time && is_watched) {
    for (const Method* method : compilation.built_methods) options.compiled_bytes += source_size(method);
  }
  if (!listing.empty()) fmt::print(options.passes.dump_file, "machine code of {}:\n{}", graph.name(), listing);
  return CompiledMethod{std::make_shared<MachineCode>(std::move(code).value()), environment.assumptions(),
                        environment.take_constants([&](Meta slot) { return graph.object(slot)->has_uses(); }),
                        environment.premises(), std::make_shared<ClassPins>(environment.take_classes())};
}

NewCode new_code(const CompileRequest& request, const CompiledMethod& compiled) {
  const MachineCode& machine = *compiled.code;
  return {request.method,       request.pc,       machine.code,       machine.frame_size,        machine.stack_maps,
          compiled.assumptions, request.is_quick, compiled.constants, compiled.classes->spaces()};
}

}  // namespace hexart::compiler

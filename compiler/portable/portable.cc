#include "compiler/portable/portable.h"

#include <dlfcn.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>

#include "compiler/codegen/split_longs.h"
#include "compiler/ir/loops.h"
#include "compiler/portable/llvm_module.h"
#include "compiler/portable/module_folder.h"
#include "compiler/portable/translate.h"

namespace hexart::compiler {
namespace {

using namespace portable;
using LlvmCompile = decltype(&hexart_llvm_compile);

// LLVM's time grows faster than a method does: one of this many nodes takes several seconds.
constexpr size_t kMaxNodes = 20'000;

// The module lies beside the executable in a build folder, and in the prefix's libdir once installed.
Checked<LlvmCompile> open_module() {
  constexpr std::string_view kName = "hexart-portable.so";
  const auto parent_of = [](std::string_view path) { return std::string(path.substr(0, path.rfind('/'))); };
  std::array<char, PATH_MAX> executable{};
  const ssize_t length = readlink("/proc/self/exe", executable.data(), executable.size());
  const std::string beside = parent_of({executable.data(), static_cast<size_t>(std::max<ssize_t>(length, 0))});
  const std::string installed = parent_of(beside) + "/" HEXART_MODULE_FOLDER;
  for (const std::string& folder : {beside, installed}) {
    const std::string path = fmt::format("{}/{}", folder, kName);
    if (access(path.c_str(), F_OK) != 0) continue;
    void* module = dlopen(path.c_str(), RTLD_NOW);
    void* function = module != nullptr ? dlsym(module, "hexart_llvm_compile") : nullptr;
    if (function == nullptr) return Error{fmt::format("cannot load the portable back end: {}", dlerror())};
    return reinterpret_cast<LlvmCompile>(function);
  }
  return Error{
      fmt::format("the portable back end is missing: there is no {} in {} or {}. A build makes it if LLVM 19 "
                  "(llvm-19-dev) is installed",
                  kName, beside, installed)};
}

const Checked<LlvmCompile>& llvm() {
  static const auto* const function = new Checked<LlvmCompile>(open_module());
  return *function;
}

size_t count_nodes(Graph& graph) {
  size_t count = 0;
  for (const Block* block : graph.blocks()) {
    for (const Node* node = block->first(); node != nullptr; node = node->next()) ++count;
  }
  return count;
}

// They make each call dearer, so only a method with a loop that really repeats gets them.
bool wants_wide_vectors(Graph& graph, const Target& target) {
  constexpr float kMinIterations = 4;
  const auto repeats = [](const Loop* loop) {
    return !loop->header->is_cold() && loop->header->frequency() >= kMinIterations;
  };
  const auto is_wide = [](const Node* node) {
    return (node->is(Op::Load) ? node : node->stored_value())->type() > Type::V128;
  };
  return target.supports_vector(Op::Load, Type::V256, MemoryType::I32) &&
         (std::ranges::any_of(graph.loops().loops(), repeats) ||
          std::ranges::any_of(graph.collect(Op::Load), is_wide) ||
          std::ranges::any_of(graph.collect(Op::Store), is_wide));
}

}  // namespace

Checked<> load_portable_backend() {
  HEXART_TRY(llvm());
  return {};
}

Checked<MachineCode> generate_portable_code(Graph& graph, const Target& target, const CodegenOptions& options) {
  const LlvmCompile compile = HEXART_TRY(llvm());
  if (count_nodes(graph) > kMaxNodes) return Error{"it is too large"};
  if (target.word_type() == Type::I32) split_longs(graph, [&](Op op) { return target.keeps_pairs(op); });

  const Machine machine = HEXART_TRY(Machine::of(target));
  const HoleFiller filler(machine, options.stubs, wants_wide_vectors(graph, target));
  FramePlan plan(graph);
  const Translation translation = HEXART_TRY(translate(graph, machine, filler, plan));
  if (options.allocated_listing != nullptr) *options.allocated_listing = translation.module;

  const LlvmRequest request{machine.isa.triple, machine.isa.cpu, machine.features.c_str(), translation.module.c_str()};
  LlvmReply reply{};
  compile(&request, &reply);
  if (reply.error != nullptr) return Error{fmt::format("LLVM says: {}", reply.error)};
  return filler.assemble(translation.surroundings, plan, {reply.object, reply.object_size}, reply.frame_size);
}

}  // namespace hexart::compiler

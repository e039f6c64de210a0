#include "compiler/portable/llvm_module.h"

#include <llvm-c/Core.h>
#include <llvm-c/ErrorHandling.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/Support.h>
#include <llvm-c/Target.h>
#include <llvm-c/TargetMachine.h>
#include <llvm-c/Transforms/PassBuilder.h>

#include <csetjmp>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace hexart::compiler::portable {
namespace {

template <typename T>
std::unique_ptr<T, void (*)(T*)> own(T* object, void (*dispose)(T*)) {
  return {object, dispose};
}

std::string take_message(char* message) { return own(message, LLVMDisposeMessage).get(); }

// LLVM's options hold for the whole process, which compiles for one ISA only.
void initialize(std::string_view triple) {
  LLVMInitializeAllTargetInfos();
  LLVMInitializeAllTargets();
  LLVMInitializeAllTargetMCs();
  LLVMInitializeAllAsmPrinters();
  LLVMInitializeAllAsmParsers();
  // The frame must have its full size at every hole, so LLVM may neither claim it late nor push arguments.
  std::vector<const char*> words = {"hexart", "-enable-shrink-wrap=false", "-no-x86-call-frame-opt"};
  // LLVM 19's spiller takes MIPS64's sign extension for a move, and drops it (LLVM issue 213419). This allocator has
  // none.
  if (triple.starts_with("mips64")) words.insert(words.end(), {"-regalloc=fast", "-optimize-regalloc=false"});
  LLVMParseCommandLineOptions(static_cast<int>(words.size()), words.data(), nullptr);
}

// One for each thread.
class Compiler {
 public:
  void compile(const LlvmRequest& request, LlvmReply& reply) {
    error_.clear();
    frame_size_ = 0;
    if (setjmp(escape_) == 0 && choose_machine(request)) run(request);
    reply = {error_.empty() ? nullptr : error_.c_str(), reinterpret_cast<const uint8_t*>(object_.data()),
             object_.size(), frame_size_};
  }

  // LLVM would end the process. The objects that it was working on are in no state to be destroyed, so they leak.
  [[noreturn]] void give_up(std::string_view reason) {
    error_ = reason.substr(0, reason.find('\n'));
    static_cast<void>(machine_.release());
    machine_name_.clear();
    std::longjmp(escape_, 1);
  }

 private:
  // ARM64's tiny model is the one that needs no address to be relative to a page.
  bool choose_machine(const LlvmRequest& request) {
    const std::string name = std::string(request.triple) + request.features;
    if (name == machine_name_) return true;
    LLVMTargetRef target = nullptr;
    if (char* message = nullptr; LLVMGetTargetFromTriple(request.triple, &target, &message) != 0) {
      error_ = take_message(message);
      return false;
    }
    machine_.reset(LLVMCreateTargetMachine(target, request.triple, request.cpu, request.features,
                                           LLVMCodeGenLevelDefault, LLVMRelocPIC,
                                           name.starts_with("aarch64") ? LLVMCodeModelTiny : LLVMCodeModelSmall));
    machine_name_ = name;
    return true;
  }

  void run(const LlvmRequest& request) {
    const auto context = own(LLVMContextCreate(), LLVMContextDispose);
    LLVMContextSetDiagnosticHandler(context.get(), note_diagnostic, this);
    const auto layout = own(LLVMCreateTargetDataLayout(machine_.get()), LLVMDisposeTargetData);
    const std::string text = "target triple = \"" + std::string(request.triple) + "\"\ntarget datalayout = \"" +
                             take_message(LLVMCopyStringRepOfTargetData(layout.get())) + "\"\n" + request.module;
    LLVMModuleRef parsed = nullptr;
    char* message = nullptr;
    if (LLVMParseIRInContext(context.get(), LLVMCreateMemoryBufferWithMemoryRange(text.c_str(), text.size(), "IR", 1),
                             &parsed, &message) != 0) {
      error_ = take_message(message);
      return;
    }
    const auto module = own(parsed, LLVMDisposeModule);

    const auto options = own(LLVMCreatePassBuilderOptions(), LLVMDisposePassBuilderOptions);
    LLVMPassBuilderOptionsSetSLPVectorization(options.get(), 1);
    LLVMMemoryBufferRef object = nullptr;
    if (LLVMErrorRef error = LLVMRunPasses(parsed, "default<O2>", machine_.get(), options.get())) {
      error_ = own(LLVMGetErrorMessage(error), LLVMDisposeErrorMessage).get();
    } else if (LLVMTargetMachineEmitToMemoryBuffer(machine_.get(), parsed, LLVMObjectFile, &message, &object) != 0) {
      error_ = take_message(message);
    } else {
      object_.assign(LLVMGetBufferStart(object), LLVMGetBufferSize(object));
      LLVMDisposeMemoryBuffer(object);
    }
  }

  // The C API gives the frame's size in no other way than by this warning. Any other warning may mean that a constraint
  // was not met.
  static void note_diagnostic(LLVMDiagnosticInfoRef diagnostic, void* compiler) {
    constexpr std::string_view kFrameSize = "stack frame size (";
    Compiler& self = *static_cast<Compiler*>(compiler);
    const LLVMDiagnosticSeverity severity = LLVMGetDiagInfoSeverity(diagnostic);
    if (severity != LLVMDSError && severity != LLVMDSWarning) return;
    const std::string text = take_message(LLVMGetDiagInfoDescription(diagnostic));
    if (const size_t at = text.find(kFrameSize); at != std::string::npos) {
      self.frame_size_ = std::strtoul(text.c_str() + at + kFrameSize.size(), nullptr, 10);
    } else if (self.error_.empty()) {
      self.error_ = text;
    }
  }

  std::unique_ptr<LLVMOpaqueTargetMachine, void (*)(LLVMTargetMachineRef)> machine_{nullptr, LLVMDisposeTargetMachine};
  std::string machine_name_;
  std::string error_;
  std::string object_;
  uint32_t frame_size_ = 0;
  std::jmp_buf escape_{};
};

thread_local Compiler this_threads_compiler;

}  // namespace

void hexart_llvm_compile(const LlvmRequest* request, LlvmReply* reply) {
  static std::once_flag once;
  std::call_once(once, [request] {
    initialize(request->triple);
    LLVMInstallFatalErrorHandler([](const char* reason) { this_threads_compiler.give_up(reason); });
  });
  this_threads_compiler.compile(*request, *reply);
}

}  // namespace hexart::compiler::portable

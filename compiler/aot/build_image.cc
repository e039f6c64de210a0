#include "compiler/aot/build_image.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/codegen/generate_code.h"
#include "compiler/portable/portable.h"
#include "compiler/target/target.h"
#include "libdexfile/descriptor.h"
#include "runtime/code/image_code.h"
#include "runtime/heap/root_pool.h"
#include "runtime/image/builder.h"
#include "runtime/jdk/boot.h"
#include "runtime/jdk/builtin_loaders.h"
#include "runtime/profile/method_profile.h"
#include "runtime/threads/futex.h"
#include "runtime/threads/thread.h"

namespace hexart::compiler {
namespace {

// A program that outgrows an image still gets code for its first methods, which are its hottest.
class RoomForCode {
 public:
  bool take(const NewCode& code) {
    code_ -= space_for_code(code.bytes.size());
    maps_ -= static_cast<int64_t>(code.stack_maps.size());
    return code_ >= 0 && maps_ >= 0;
  }

 private:
  static int64_t room_in(Region region) { return reserved_range(region).end - used_range(region).end; }

  int64_t code_ = room_in(Region::code);
  // The tables that find code take less than the other quarter.
  int64_t maps_ = room_in(Region::maps) / 4 * 3;
};

Checked<CompileRequest> choose_method(std::vector<CompileRequest> requests, const std::string& class_name,
                                      std::string_view text) {
  std::erase_if(requests, [&](const CompileRequest& it) { return it.method->holder->name->view() != class_name; });
  if (requests.empty()) return Error{fmt::format("there is no class {} with code", dex::dotted_name(class_name))};
  const size_t parenthesis = std::min(text.find('('), text.size());
  std::vector<CompileRequest> found;
  std::ranges::copy_if(requests, std::back_inserter(found), [&](const CompileRequest& it) {
    return it.method->name->view() == text.substr(0, parenthesis) &&
           it.method->descriptor->view().starts_with(text.substr(parenthesis));
  });
  if (found.size() == 1) return found.front();
  std::string message =
      fmt::format("{} method with code is called {}; choose from", found.empty() ? "no" : "more than one", text);
  for (const CompileRequest& it : found.empty() ? requests : found) message += ' ' + describe(it.method);
  return Error{message};
}

class ImageBuild {
 public:
  explicit ImageBuild(const ImageRequest& request) : request_(request) {}

  Checked<ImageReport> run(CompileObserver& observer) {
    const std::vector<CompileRequest> requests = HEXART_TRY(prepare({}));
    compile(*Thread::current(), requests, observer);
    seal_image();
    return std::move(report_);
  }

  Checked<> trace(const std::string& class_name, std::string_view method_text, Trace& result) {
    std::vector<CompileRequest> requests = HEXART_TRY(prepare(class_name));
    CompileRequest request = HEXART_TRY(choose_method(std::move(requests), class_name, method_text));
    request.trace = &result;
    // LLVM has no machine IR of ours to show.
    request.is_portable = false;
    const auto options = HEXART_TRY(parse_compiler_options(request_.compiler_options));
    RootPool constants{RootPool::Strength::strong};
    Thread& self = *Thread::current();
    const NativeScope native(self);
    const Checked<CompiledMethod> compiled = compile_method(self, request, target(), *options, constants);
    if (compiled.ok()) return {};
    return Error{fmt::format("{} is not compiled: {}", describe(request.method), compiled.error().message)};
  }

 private:
  // Leaves this thread attached, and all but the code in the image.
  Checked<std::vector<CompileRequest>> prepare(const std::string& extra_class) {
    const Backend backend = backend_of(*HEXART_TRY(parse_compiler_options(request_.compiler_options)));
    if (backend == Backend::portable) HEXART_TRY(load_portable_backend());
    HEXART_TRY(prepare_to_build_image());
    if (request_.base != nullptr) HEXART_TRY(request_.base->load());
    install_stubs();
    Thread& self = *HEXART_TRY(boot_jdk(request_.foreign_class_library));
    if (!install_builtin_finders(self).ok()) return Error{take_exception_text(self)};
    end_phase("boot");

    std::vector<CompileRequest> requests =
        select_methods(self, request_.filter, request_.profile, request_.threads, extra_class);
    if (!request_.skipped_methods.empty()) {
      std::erase_if(requests, [&](const CompileRequest& it) {
        return std::ranges::count(request_.skipped_methods, describe(it.method)) != 0;
      });
    }
    if (backend == Backend::quick) {
      for (CompileRequest& request : requests) {
        profile_of(request.method);
        request.is_quick = true;
      }
    }
    for (CompileRequest& request : requests) request.is_portable = backend == Backend::portable;
    end_phase("load and link");
    HEXART_TRY(freeze_image(self));
    end_phase("archive");
    return requests;
  }

  const Target& target() const { return request_.foreign_target != nullptr ? *request_.foreign_target : host_target(); }

  void install_stubs() {
    const GeneratedStubs stubs = target().generate_stubs();
    const uint32_t start = begin_image_code(stubs.bytes);
    code_abi = {target().convention(), anchors.code != nullptr ? anchors.code->stubs : stubs.at(start)};
    engines.bridge = code_abi.stubs.bridge;
    report_.symbols.push_back({"stubs", {start, start + static_cast<uint32_t>(stubs.bytes.size())}});
  }

  void compile(Thread& self, std::span<const CompileRequest> requests, CompileObserver& observer) {
    const std::vector<Checked<CompiledMethod>> results =
        compile_in_parallel(self, requests, target(), request_.compiler_options, request_.threads, observer);
    end_phase("compile");

    std::vector<NewCode> compiled;
    std::vector<ConditionalCode> conditional;
    RoomForCode room;
    for (size_t i = 0; i < requests.size(); ++i) {
      if (results[i].ok()) {
        const NewCode code = new_code(requests[i], results[i].value());
        if (!room.take(code)) {
          ++report_.methods_without_room;
          continue;
        }
        compiled.push_back(code);
        if (const std::string& reason = results[i].value().declined; !reason.empty()) {
          report_.declined_methods.push_back(fmt::format("{}: {}", describe(requests[i].method), reason));
        } else if (requests[i].is_portable) {
          ++report_.portable_methods;
        }
        const std::vector<Premise>& premises = results[i].value().premises;
        if (!premises.empty()) conditional.push_back({requests[i].method, premises});
      } else {
        report_.bailouts.push_back(fmt::format("{}: {}", describe(requests[i].method), results[i].error().message));
      }
    }
    finish_image_code(compiled);
    hold_back_code(conditional);
    report_.compiled_methods = compiled.size();
    for (const CompiledCode* code : anchors.code->methods) {
      report_.symbols.push_back({describe(code->method), {code->address(), code->address() + code->size}});
    }
    end_phase("place");
  }

  void end_phase(const char* name) {
    const uint64_t start = std::exchange(phase_start_, monotonic_now());
    report_.phases.push_back({name, phase_start_ - start});
  }

  const ImageRequest& request_;
  ImageReport report_;
  uint64_t phase_start_ = monotonic_now();
};

}  // namespace

Checked<ImageReport> build_image(const ImageRequest& request, CompileObserver& observer) {
  return ImageBuild(request).run(observer);
}

Checked<> trace_method(const ImageRequest& request, const std::string& class_name, std::string_view method_text,
                       Trace& result) {
  return ImageBuild(request).trace(class_name, method_text, result);
}

}  // namespace hexart::compiler

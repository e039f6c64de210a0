#include "compiler/aot/build_image.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/codegen/generate_code.h"
#include "compiler/portable/portable.h"
#include "compiler/target/target.h"
#include "runtime/code/image_code.h"
#include "runtime/image/builder.h"
#include "runtime/jdk/boot.h"
#include "runtime/jdk/builtin_loaders.h"
#include "runtime/profile/method_profile.h"
#include "runtime/threads/futex.h"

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

class ImageBuild {
 public:
  ImageBuild(const ImageRequest& request, CompileObserver& observer) : request_(request), observer_(observer) {}

  Checked<ImageReport> run() {
    const Backend backend = backend_of(*HEXART_TRY(parse_compiler_options(request_.compiler_options)));
    if (backend == Backend::portable) HEXART_TRY(load_portable_backend());
    HEXART_TRY(prepare_to_build_image());
    if (request_.base != nullptr) HEXART_TRY(request_.base->load());
    install_stubs();
    Thread& self = *HEXART_TRY(boot_jdk(request_.foreign_class_library));
    if (!install_builtin_finders(self).ok()) return Error{take_exception_text(self)};
    end_phase("boot");

    std::vector<CompileRequest> requests = select_methods(self, request_.filter, request_.profile, request_.threads);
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
    compile(self, requests);
    seal_image();
    return std::move(report_);
  }

 private:
  const Target& target() const { return request_.foreign_target != nullptr ? *request_.foreign_target : host_target(); }

  void install_stubs() {
    const GeneratedStubs stubs = target().generate_stubs();
    const uint32_t start = begin_image_code(stubs.bytes);
    code_abi = {target().convention(), anchors.code != nullptr ? anchors.code->stubs : stubs.at(start)};
    engines.bridge = code_abi.stubs.bridge;
    report_.symbols.push_back({"stubs", {start, start + static_cast<uint32_t>(stubs.bytes.size())}});
  }

  void compile(Thread& self, std::span<const CompileRequest> requests) {
    const std::vector<Checked<CompiledMethod>> results =
        compile_in_parallel(self, requests, target(), request_.compiler_options, request_.threads, observer_);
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
  CompileObserver& observer_;
  ImageReport report_;
  uint64_t phase_start_ = monotonic_now();
};

}  // namespace

Checked<ImageReport> build_image(const ImageRequest& request, CompileObserver& observer) {
  return ImageBuild(request, observer).run();
}

}  // namespace hexart::compiler

#include "tools/cross_compile.h"

#include <fmt/core.h>

#include <algorithm>

namespace hexart {

void ForeignPlatform::adopt(ImageKey& key) const {
  key.jdk_home = boot.key.jdk_home;
  key.processor_features = boot.key.processor_features;
  // Every key starts with the JDK's files, which are all the inputs that a boot image has.
  std::copy(boot.key.inputs.begin(), boot.key.inputs.end(), key.inputs.begin());
}

Checked<ForeignPlatform> open_foreign_platform(const CompileOptions& request) {
  KeyedImage boot = HEXART_TRY(open_keyed_image(request.base, request.isa));
  if (!boot.key.is_boot()) return Error{request.base + ": not a boot image"};
  HEXART_TRY(boot.file.check_contents());

  const std::string path = (request.target_jdk.empty() ? boot.key.jdk_home : request.target_jdk) + "/lib/modules";
  const Input copy = Input::observe(path);
  const auto is_original = [&](const Input& input) { return input.kind == copy.kind && input.hash == copy.hash; };
  if (std::none_of(boot.key.inputs.begin(), boot.key.inputs.end(), is_original)) {
    return Error{fmt::format("{} is not the class library of {}; name a copy of that JDK with --target-jdk", path,
                             request.base)};
  }
  return ForeignPlatform{std::move(boot), path};
}

}  // namespace hexart

#include "runtime/jdk/boot_image.h"

#include <fcntl.h>
#include <jni.h>

#include "libdexfile/archive/jimage.h"
#include "libdexfile/descriptor.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/modules.h"
#include "runtime/jdk/buffers.h"
#include "runtime/jdk/patches.h"
#include "runtime/jdk/strings.h"
#include "runtime/memory/regions.h"
#include "runtime/natives/builtin.h"

namespace hexart {
namespace {

class ImageFinder final : public ClassFinder {
 public:
  ImageFinder(std::string path, dex::JImage image) : path_(std::move(path)), image_(std::move(image)) {}

  Result<Class*> find(Thread& self, Loader* loader, std::string_view name) override {
    // Until the JDK has defined its modules, there is only java.base.
    const Package* package = find_package(loader, dex::package_of(name));
    const Module* module = package != nullptr ? package->module.get() : java_base_module();
    if (!module->is_named()) return define_from_patch(self, loader, kUnnamedModule, name);
    if (Class* patched = HEXART_TRY(define_from_patch(self, loader, module->name->view(), name))) return patched;
    const auto bytes = image_.find_class(module->name->view(), name);
    if (!bytes) return package == nullptr ? define_from_patch(self, loader, kUnnamedModule, name) : nullptr;
    return define_class(self, loader, read_jdk_class(*bytes),
                        {.expected_name = name, .origin = module->name->view(), .trusted = true, .by_finder = true});
  }

  const std::string& path() const { return path_; }
  const dex::JImage& image() const { return image_; }
  int file() const { return file_; }

 private:
  std::string path_;
  dex::JImage image_;
  int file_ = open(path_.c_str(), O_RDONLY | O_CLOEXEC);
};

const ImageFinder* boot_image = nullptr;

Result<Object*> get_native_map(Thread& self, Object* path) {
  if (to_mutf8(path) != boot_image->path()) return nullptr;
  const std::span<const uint8_t> bytes = jdk_image().bytes();
  return new_direct_buffer(self, bytes.data(), static_cast<int64_t>(bytes.size()));
}

constexpr Builtin kBuiltins[] = {{"getNativeMap", "", builtin<get_native_map>}};
const BuiltinTable kTable{"jdk/internal/jimage/NativeImageBuffer", kBuiltins};

}  // namespace

// Tells the JDK that libjimage is linked in. The real one offers Java only the method above, and loads libstdc++.so.
extern "C" JNIEXPORT jint JNI_OnLoad_jimage(JavaVM* /*vm*/, void* /*reserved*/) { return JNI_VERSION_1_8; }

Checked<ClassFinder*> open_boot_image(const std::string& path) {
  dex::JImage image = HEXART_TRY(dex::JImage::open(path));
  auto* finder = new ImageFinder(path, std::move(image));
  boot_image = finder;
  return finder;
}

const dex::JImage& jdk_image() { return boot_image->image(); }

dex::Bytes read_jdk_class(std::span<const uint8_t> found) {
  // An image finds out from their addresses that these need not be stored.
  if (is_building_image()) return dex::Bytes::borrow(found);
  return dex::Bytes::read_instead_of(found, boot_image->file(), found.data() - jdk_image().bytes().data());
}

}  // namespace hexart

// Works out the key of the image that this process builds, from what the build really reads.
#pragma once

#include <map>
#include <mutex>
#include <string>

#include "runtime/launch/class_path.h"
#include "tools/cache/image_key.h"

namespace hexart {

class KeyRecorder final : ClassPath::Observer {
 public:
  KeyRecorder() = default;
  KeyRecorder(const KeyRecorder&) = delete;
  KeyRecorder& operator=(const KeyRecorder&) = delete;
  ~KeyRecorder() { ClassPath::observer = nullptr; }

  // Once `options()` has the JDK and any class path, and before the latter is opened. Opens it.
  Checked<> begin(bool builds_boot_image);
  // Before the VM boots. The inputs of a base image save hashing the class library again.
  void observe_jdk(std::span<const Input> known);
  // An error if a file has changed in between: the image may then hold some of each version.
  Checked<ImageKey> finish();

 private:
  void looked_in_folder(const std::string& path, const dex::Bytes* found) override;
  Checked<> add_class_files();

  ImageKey key_;
  std::mutex mutex_;
  std::map<std::string, std::optional<uint64_t>> class_files_;  // The hash of each, if it was there.
  std::optional<std::string> changed_file_;
};

}  // namespace hexart

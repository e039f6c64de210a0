// The classes that a command is asked to look at: those of a dex file, an archive or a folder, or of one of the JDK's
// modules.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "libdexfile/archive/jimage.h"
#include "runtime/launch/class_path.h"

namespace hexart {

class ClassSet {
 public:
  using Definition = Checked<std::unique_ptr<dex::ClassDefinition>>;
  // `read` parses the class. Its errors name the file.
  using Visitor = FunctionRef<void(std::string_view name, FunctionRef<Definition()> read)>;

  // Whether `operand` is spelled like a module of the JDK, and no file has that name.
  static bool names_module(const std::string& operand);
  static Checked<ClassSet> of_module(const std::string& module);
  // `class_path` starts with `path`, and outlives the set.
  static Checked<ClassSet> of_file(const std::string& path, const ClassPath& class_path);

  // Dex classes come in the order of their definitions, second ones included, and class files sorted by name.
  void for_each(Visitor visit) const;

 private:
  explicit ClassSet(std::string name) : name_(std::move(name)) {}
  Definition parse(std::string_view name, dex::Bytes class_file) const;

  std::string name_;
  std::optional<dex::JImage> jdk_;
  const ClassPath* class_path_ = nullptr;
  std::vector<std::string> class_files_;
};

}  // namespace hexart

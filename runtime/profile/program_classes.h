// The classes that a profile's rules are matched against, read from their files without a running VM.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "libdexfile/class_definition.h"
#include "runtime/profile/import.h"
#include "runtime/profile/virtual_calls.h"

namespace hexart {

class ProgramClasses {
 public:
  explicit ProgramClasses(const ProfiledProgram& program) : program_(program) {}

  // False if there is no class path, so that nothing can be told about a rule.
  bool is_known() const { return program_.class_path != nullptr; }

  // Null for a class that is missing or malformed.
  const dex::ClassDefinition* find(std::string_view name);
  // The class path's classes whose names start so, sorted.
  std::span<const std::string> names_starting(std::string_view prefix);

  // A method's position in its class.
  static std::optional<uint32_t> find_method(const dex::ClassDefinition& holder, const MethodName& id);

  struct Calls {
    uint32_t code_hash = 0;
    std::vector<VirtualCall> calls;
  };
  // Empty if the method has no code here.
  Calls calls_of(const MethodName& id);

 private:
  std::unique_ptr<dex::ClassDefinition> read(std::string_view name) const;

  ProfiledProgram program_;
  std::map<std::string, std::unique_ptr<dex::ClassDefinition>, std::less<>> definitions_;
  std::optional<std::vector<std::string>> names_;
};

}  // namespace hexart

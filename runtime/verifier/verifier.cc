#include "runtime/verifier/verifier.h"

#include <fmt/core.h>

#include "libdexfile/class_definition.h"
#include "runtime/classes/access.h"
#include "runtime/classes/dispatch.h"
#include "runtime/classes/loader.h"
#include "runtime/jdk/throw.h"
#include "runtime/threads/thread.h"
#include "runtime/verifier/check_types.h"
#include "runtime/verifier/locking.h"

namespace hexart {
namespace {

// Answers from the classes of the holder's loader.
class LoaderHierarchy final : public verifier::Hierarchy {
 public:
  LoaderHierarchy(Thread* self, Class* holder) : self_(self), holder_(holder) {}

  // Whether a "no" only meant that a class could not be had. Any exception is then pending.
  bool gave_up() const { return gave_up_; }

  std::string_view own_name() const override {
    return holder_->has(flag::kHiddenClass) ? "<hidden.class>" : holder_->name->view();
  }

  bool is_assignable(std::string_view from, std::string_view to) override {
    const Result<bool> answer = prove_assignable(from, to);
    gave_up_ |= !answer.ok();
    return answer.ok() && answer.value();
  }

  bool is_foreign_protected(std::string_view owner, std::string_view name, std::string_view descriptor) override {
    Class* ancestor = holder_->super;
    while (ancestor != nullptr && ancestor->name->view() != owner) ancestor = ancestor->super;
    if (ancestor == nullptr) return false;
    const Member* member = nullptr;
    if (descriptor[0] == '(') {
      member = lookup_method(ancestor, find_symbol(name), find_symbol(descriptor));
    } else {
      member = lookup_field(ancestor, find_symbol(name), find_symbol(descriptor));
    }
    return member != nullptr && member->has(flag::kProtected) && member->holder->package != holder_->package;
  }

 private:
  Result<Class*> load(std::string_view name) {
    if (name == own_name()) return holder_;
    if (self_ != nullptr) return load_class(*self_, holder_->loader, name);
    if (Class* klass = find_loaded_class(holder_->loader, name)) return klass;
    return Thrown{};
  }

  // Null if the class is missing and the method is dex, which often mentions classes that only a device has.
  Result<Class*> load_unless_missing(std::string_view name) {
    const Result<Class*> klass = load(name);
    if (klass.ok() || self_ == nullptr || !holder_->has(flag::kFromDex) ||
        !is_pending(*self_, "java/lang/LinkageError")) {
      return klass;
    }
    self_->take_exception();
    return nullptr;
  }

  Result<bool> prove_assignable(std::string_view from, std::string_view to) {
    // Learning that a class is missing takes the loader a long time.
    if (holder_->has(flag::kFromDex) && is_ruled_out(holder_->loader, from)) return true;
    Class* target = HEXART_TRY(load_unless_missing(to));
    if (target != nullptr && target->is_interface()) return true;
    Class* source = HEXART_TRY(load_unless_missing(from));
    // A value of a class that will never exist can only be null.
    if (source == nullptr && rule_out_class(holder_->loader, from)) return true;
    if (source == nullptr) source = HEXART_TRY(load(from));
    if (target == nullptr) target = HEXART_TRY(load(to));
    return target->is_interface() || source->is_subtype_of(target);
  }

  Thread* self_;
  Class* holder_;
  bool gave_up_ = false;
};

}  // namespace

Result<Verified> verify_method(Thread* self, Method* method, const dex::ClassDefinition& holder,
                               const dex::Code& code) {
  const dex::MemberDefinition& definition = holder.methods()[method->index()];
  LoaderHierarchy hierarchy(self, method->holder);
  const Checked<> outcome = verifier::check_types(holder, definition, code, hierarchy);
  if (hierarchy.gave_up()) return Thrown{};
  if (outcome.ok()) return Verified{verifier::has_balanced_locks(holder.pool(), definition, code)};
  if (self == nullptr) return Thrown{};
  return throw_new(*self, "java/lang/VerifyError", fmt::format("{}: {}", describe(method), outcome.error().message));
}

}  // namespace hexart

#include "runtime/classes/resolve.h"

#include <fmt/core.h>

#include <algorithm>

#include "libdexfile/class_definition.h"
#include "libdexfile/descriptor.h"
#include "runtime/android/layer.h"
#include "runtime/classes/access.h"
#include "runtime/classes/final_fields.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/modules.h"
#include "runtime/classes/pool_cache.h"
#include "runtime/jdk/strings.h"
#include "runtime/jdk/throw.h"
#include "runtime/memory/regions.h"
#include "runtime/threads/thread.h"

namespace hexart {
namespace {

constexpr const char* kIncompatible = "java/lang/IncompatibleClassChangeError";
constexpr const char* kIllegalAccess = "java/lang/IllegalAccessError";

std::string quoted(const Method* method) {
  return fmt::format(
      "'{}'", describe_as_source(method->holder->name->view(), method->name->view(), method->descriptor->view()));
}

std::string quoted(const Field* field) { return field->holder->external_name() + "." + field->name->c_str(); }

std::string_view explain_absent_member(const Class* named) {
  return named->loader->is_privileged ? explain_absence(named->name->view()) : "";
}

// Without a thread it only peeks: it fails, throwing nothing, where it would have to load or to throw.
class Resolver {
 public:
  Resolver(Thread* self, Class* referrer)
      : self_(self), referrer_(referrer), pool_(pool_of(referrer)), cache_(*referrer->state->source->cache) {}

  Result<Class*> type(uint32_t index) {
    Class* klass = cache_.types[index].load_acquire();
    return klass != nullptr ? accessible(klass) : first_type(index);
  }

  Result<> handle_member(dex::MethodHandleRef handle) {
    if (handle.is_field()) {
      const dex::FieldRef ref = pool_.field(handle.member);
      HEXART_TRY(find_field(HEXART_TRY(type(ref.owner)), ref));
      return {};
    }
    const dex::MethodRef ref = pool_.method(handle.member);
    Class* named = HEXART_TRY(type(ref.owner));
    HEXART_TRY(check_owner(named, ref.owner_kind, InvokeKind::direct));
    HEXART_TRY(find_method(named, ref));
    return {};
  }

  Result<Field*> field(const Method* user, uint32_t index, FieldUse use) {
    const dex::FieldRef ref = pool_.field(index);
    Class* named = HEXART_TRY(type(ref.owner));
    Field* field = cache_.fields[index].load_acquire();
    if (field == nullptr) field = cache_.fields[index].publish(HEXART_TRY(find_field(named, ref)));
    HEXART_TRY(check_access(named, field, "field"));
    if (field->is_static() != use.is_static) {
      return fail(kIncompatible, [&] {
        return fmt::format("Expected {} field {}", use.is_static ? "static" : "non-static", quoted(field));
      });
    }
    if (use.is_write && field->has(flag::kFinal) && !may_write_final(user, field)) {
      return fail(kIllegalAccess, [&] {
        return fmt::format("Update to {} final field {} attempted from {}", use.is_static ? "static" : "non-static",
                           quoted(field), describe(user));
      });
    }
    return field;
  }

  Result<CallTarget> invoke(uint32_t index, InvokeKind kind) {
    const dex::MethodRef ref = pool_.method(index);
    Class* named = HEXART_TRY(type(ref.owner));
    HEXART_TRY(check_owner(named, ref.owner_kind, kind));
    Method* method = cache_.methods[index].load_acquire();
    if (method == nullptr) method = cache_.methods[index].publish(HEXART_TRY(find_method(named, ref)));
    HEXART_TRY(check_access(named, method, "method"));
    if (method->is_static() != (kind == InvokeKind::static_call) || method->has(flag::kClassInitializer)) {
      return fail(kIncompatible, [&] {
        return fmt::format("Expected {} method {}", method->is_static() ? "instance not static" : "static",
                           quoted(method));
      });
    }

    switch (kind) {
      case InvokeKind::static_call:
      case InvokeKind::direct: break;
      case InvokeKind::super:
      case InvokeKind::special: method = HEXART_TRY(select_special(named, method, kind)); break;
      case InvokeKind::virtual_call: return CallTarget{method, dispatch_of(method), nullptr, named};
      case InvokeKind::interface: return CallTarget{method, dispatch_of(method), named, named};
    }
    return CallTarget{method, Dispatch::direct, nullptr, named};
  }

 private:
  template <typename Message>
  Thrown fail(const char* error, Message message) {
    return self_ != nullptr ? throw_new(*self_, error, message()) : Thrown{};
  }

  Result<Class*> accessible(Class* klass) {
    if (can_access_class(referrer_, klass)) return klass;
    return fail(kIllegalAccess, [&] {
      const std::string why = explain_inaccessible_class(referrer_, klass);
      if (!klass->has(flag::kPublic)) {
        return fmt::format("failed to access class {} from class {} {}", klass->external_name(),
                           referrer_->external_name(), why);
      }
      return fmt::format("class {} (in {}) cannot access class {} (in {}) {}", referrer_->external_name(),
                         name_of_module(referrer_->package->module), klass->external_name(),
                         name_of_module(klass->package->module), why);
    });
  }

  const FailedType* failure_of(uint32_t index) const {
    const FailedType* failure = cache_.failures.load_acquire();
    while (failure != nullptr && failure->index != index) failure = failure->next;
    return failure;
  }

  Thrown fail_again(const FailedType& failure) { return self_ != nullptr ? self_->raise(*failure.error) : Thrown{}; }

  // The first outcome of a class file's reference holds for every thread, ever after. Dex code tries again.
  Result<Class*> first_type(uint32_t index) {
    if (const FailedType* failure = failure_of(index)) return fail_again(*failure);
    Result<Class*> found = find_type(pool_.type(index));
    if (found.ok()) found = accessible(found.value());
    const bool is_final = found.ok() || (self_ != nullptr && !referrer_->has(flag::kFromDex) && !is_building_image() &&
                                         is_pending(*self_, "java/lang/LinkageError"));
    if (!is_final) return found;

    ClassSpace& space = space_of(referrer_);
    const std::lock_guard lock(space.mutex);
    if (const FailedType* failure = failure_of(index)) return fail_again(*failure);
    if (found.ok()) return cache_.types[index].publish(found.value());
    if (Class* klass = cache_.types[index].load_acquire()) {
      self_->take_exception();
      return klass;
    }
    cache_.failures.store_release(
        space.state.make<FailedType>(index, space.roots.add(self_->exception), cache_.failures));
    return found;
  }

  Result<Field*> find_field(const Class* named, const dex::FieldRef& ref) {
    Field* field = lookup_field(named, find_symbol(ref.name), find_symbol(ref.descriptor));
    if (field == nullptr)
      return fail("java/lang/NoSuchFieldError",
                  [&] { return std::string(ref.name).append(explain_absent_member(named)); });
    HEXART_TRY(constrain(*field));
    return field;
  }

  Result<Class*> find_type(dex::TypeRef ref) {
    if (ref.is_primitive) return primitive_class(basic_type_of(ref.name[0]));
    if (referrer_->has(flag::kHiddenClass) && ref.name == definition_of(referrer_).name()) return referrer_;
    if (self_ != nullptr) return load_class(*self_, referrer_->loader, ref.name);
    if (Class* klass = find_loaded_class(referrer_->loader, ref.name)) return klass;
    return Thrown{};
  }

  Result<Method*> find_method(Class* named, const dex::MethodRef& ref) {
    const Symbol* name = find_symbol(ref.name);
    if (Method* method = lookup(named, name, find_symbol(ref.descriptor))) {
      HEXART_TRY(constrain(*method));
      return method;
    }
    for (const Class* ancestor = named; ancestor != nullptr; ancestor = ancestor->super) {
      for (Method& method : ancestor->methods) {
        if (method.has(flag::kPolymorphic) && method.name == name) return &method;
      }
    }
    return no_such_method(named, ref.name, ref.descriptor);
  }

  // In dex, constructors are inherited too.
  Method* lookup(const Class* named, const Symbol* name, const Symbol* descriptor) const {
    Method* method = lookup_method(named, name, descriptor);
    if (!referrer_->has(flag::kFromDex) || named->is_interface()) return method;
    for (const Class* ancestor = named->super; ancestor != nullptr && method == nullptr; ancestor = ancestor->super) {
      method = ancestor->declared_method(name, descriptor);
    }
    return method;
  }

  Thrown no_such_method(const Class* owner, std::string_view name, std::string_view descriptor) {
    return fail("java/lang/NoSuchMethodError", [&] {
      return fmt::format("'{}'{}", describe_as_source(owner->name->view(), name, descriptor),
                         explain_absent_member(owner));
    });
  }

  // A call to a superclass's method starts looking at the direct superclass, whichever class it names. Dex's
  // invoke-super does so even if it names the calling class.
  Result<Method*> select_special(Class* named, Method* method, InvokeKind kind) {
    if (method->has(flag::kConstructor) || referrer_->has(flag::kUnchecked)) return method;
    const bool is_for_superclass = kind == InvokeKind::super && !named->is_interface() && !method->has(flag::kPrivate);
    if (is_for_superclass) {
      const Method* inherited = lookup_method(referrer_->super, method->name, method->descriptor);
      if (inherited == nullptr || inherited->is_static() || !referrer_->is_subtype_of(named)) {
        return no_such_method(referrer_->super, method->name->view(), method->descriptor->view());
      }
    }
    if (!referrer_->is_subtype_of(named)) {
      return fail(kIncompatible, [&] {
        return fmt::format("{} is not in a supertype of {}", quoted(method), referrer_->external_name());
      });
    }
    Class* start = (named == referrer_ && !is_for_superclass) || named->is_interface() ? named : referrer_->super.get();
    if (start != named && !method->has(flag::kPrivate)) {
      Method* nearest = lookup_method(start, method->name, method->descriptor);
      if (nearest != nullptr && !nearest->is_static()) method = nearest;
    }
    if (!has_conflicting_defaults(start, method)) return method;
    return fail(kIncompatible, [&] { return "Conflicting default methods: " + quoted(method); });
  }

  Result<> check_owner(const Class* named, dex::OwnerKind claim, InvokeKind kind) {
    if (kind == InvokeKind::interface) claim = dex::OwnerKind::interface;
    if (kind == InvokeKind::virtual_call) claim = dex::OwnerKind::not_interface;
    if (claim == dex::OwnerKind::unknown || named->is_interface() == (claim == dex::OwnerKind::interface)) return {};
    return fail(kIncompatible, [&] {
      return fmt::format("Found {} {}, but {} was expected", named->is_interface() ? "interface" : "class",
                         named->external_name(), named->is_interface() ? "class" : "interface");
    });
  }

  template <typename T>
  Result<> check_access(const Class* named, const T* member, const char* noun) {
    if (peek_can_access_member(referrer_, named, *member)) return {};
    if (self_ != nullptr && HEXART_TRY(can_access_member(*self_, referrer_, named, *member))) return {};
    return fail(kIllegalAccess, [&] {
      const char* modifier = member->has(flag::kPrivate)     ? "private "
                             : member->has(flag::kProtected) ? "protected "
                                                             : "";
      return fmt::format("class {} tried to access {}{} {} ({})", referrer_->external_name(), modifier, noun,
                         quoted(member), describe_places(referrer_, member->holder));
    });
  }

  Result<> constrain(const Member& member) {
    const std::string_view descriptor = member.descriptor->view();
    if (self_ != nullptr) return constrain_loaders(*self_, descriptor, referrer_->loader, member.holder->loader);
    if (try_constrain_loaders(descriptor, referrer_->loader, member.holder->loader).empty()) return {};
    return Thrown{};
  }

  bool may_write_final(const Method* user, const Field* field) const {
    if (field->holder != referrer_) return referrer_->has(flag::kUnchecked);
    return !has_strict_finals(referrer_) ||
           user->has(field->is_static() ? flag::kClassInitializer : flag::kConstructor);
  }

  Thread* self_;
  Class* referrer_;
  const dex::Pool& pool_;
  PoolCache& cache_;
};

template <typename T>
T or_nothing(const Result<T>& result) {
  return result.ok() ? result.value() : T{};
}

template <typename T>
void make_slots(Slice<Ptr<T>>& slots, Arena& arena, const dex::ClassDefinition& definition, dex::IndexKind kind,
                void* types) {
  const uint32_t count = definition.pool().bound(kind);
  // A constant pool numbers all kinds together, so one array serves them all.
  const bool is_shared = types != nullptr && definition.format() == dex::ClassFormat::class_file;
  slots = is_shared ? Slice<Ptr<T>>{static_cast<Ptr<T>*>(types), count} : arena.make_slice<Ptr<T>>(count);
}

PoolCache* make_pool_cache(Arena& arena, const dex::ClassDefinition& definition) {
  auto* cache = arena.make<PoolCache>();
  make_slots(cache->types, arena, definition, dex::IndexKind::type, nullptr);
  make_slots(cache->strings, arena, definition, dex::IndexKind::string, cache->types.begin());
  make_slots(cache->fields, arena, definition, dex::IndexKind::field, cache->types.begin());
  make_slots(cache->methods, arena, definition, dex::IndexKind::method, cache->types.begin());
  return cache;
}

}  // namespace

PoolCache* pool_cache_for(ClassSpace& space, const dex::ClassDefinition& definition) {
  if (definition.format() != dex::ClassFormat::dex) return make_pool_cache(space.tables, definition);
  Loader* loader = space.loader;
  std::unique_lock lock(loader->mutex);
  for (const auto& [pool, cache] : loader->shared_pools) {
    if (pool == &definition.pool()) return cache;
  }
  PoolCache* cache = make_pool_cache(loader->tables, definition);
  loader->shared_pools.emplace_back(&definition.pool(), cache);
  lock.unlock();
  loader->add_weight(definition.stored_form().bytes.size());
  return cache;
}

const dex::Pool& pool_of(const Class* klass) { return definition_of(klass).pool(); }

Result<Class*> resolve_class(Thread& self, Class* referrer, uint32_t type_index) {
  return Resolver(&self, referrer).type(type_index);
}

Class* peek_class(Class* referrer, uint32_t type_index) {
  return or_nothing(Resolver(nullptr, referrer).type(type_index));
}

Result<Root*> resolve_string(Thread& self, Class* referrer, uint32_t string_index) {
  if (Root* root = peek_string(referrer, string_index)) return root;
  Object* string = HEXART_TRY(intern_string(self, pool_of(referrer).string(string_index)));
  Root* root = space_of(referrer).roots.add(string);
  Root* published = referrer->state->source->cache->strings[string_index].publish(root);
  if (published != root) space_of(referrer).roots.remove(root);
  return published;
}

Root* peek_string(Class* referrer, uint32_t string_index) {
  return referrer->state->source->cache->strings[string_index].load_acquire();
}

Result<Field*> resolve_field(Thread& self, Method* referrer, uint32_t field_index, FieldUse use) {
  return Resolver(&self, referrer->holder).field(referrer, field_index, use);
}

Field* peek_field(Method* referrer, uint32_t field_index, FieldUse use) {
  return or_nothing(Resolver(nullptr, referrer->holder).field(referrer, field_index, use));
}

Result<CallTarget> resolve_invoke(Thread& self, Method* referrer, uint32_t method_index, InvokeKind kind) {
  return Resolver(&self, referrer->holder).invoke(method_index, kind);
}

CallTarget peek_invoke(Method* referrer, uint32_t method_index, InvokeKind kind) {
  return or_nothing(Resolver(nullptr, referrer->holder).invoke(method_index, kind));
}

Result<> resolve_handle_member(Thread& self, Class* referrer, uint32_t handle_index) {
  return Resolver(&self, referrer).handle_member(pool_of(referrer).method_handle(handle_index));
}

}  // namespace hexart

// Access control and loader constraints.
#pragma once

#include <string>
#include <vector>

#include "runtime/classes/class.h"

namespace hexart {

class Thread;

bool can_access_class(const Class* from, const Class* target);
// The end of a message that has named both.
std::string explain_inaccessible_class(const Class* from, const Class* target);
// `named` is the class through which the member was found. Private access may load both nest hosts.
Result<bool> can_access_member(Thread& self, Class* from, const Class* named, const Member& member);
// False, too, where that would have to load a class.
bool peek_can_access_member(Class* from, const Class* named, const Member& member);
// Loads and validates the host; a class whose claim fails is its own host.
Result<Class*> nest_host_of(Thread& self, Class* klass);

// Requires both loaders to agree on each class in a descriptor, now and later, or throws LinkageError.
Result<> constrain_loaders(Thread& self, std::string_view descriptor, Loader* first, Loader* second);
// The same, but returns the name that they disagree on, or nothing.
std::string_view try_constrain_loaders(std::string_view descriptor, Loader* first, Loader* second);
// Binds `loader`, and every loader that must agree with it, never to have a class of this name. False if one has.
bool rule_out_class(Loader* loader, std::string_view name);
bool is_ruled_out(const Loader* loader, std::string_view name);
std::vector<const Symbol*> ruled_out_classes(const Loader* loader);
void forget_dying_constraints();
// Throws LinkageError if `loader` must have another class under this name.
Result<> check_loader_constraints(Thread& self, Loader* loader, Class* klass);

}  // namespace hexart

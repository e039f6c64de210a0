// Makes new classes visible: to their loader, to the class hierarchy, and to whoever lists classes.
#pragma once

#include "runtime/classes/layout.h"

namespace hexart {

class Thread;

// A record with no classes yet. `class_loader` may be null.
Loader* make_loader(Object* class_loader);
void destroy_loader(Loader* loader);

// Returns the class that the loader now has under that name, which is another one if a definition came first.
Result<Class*> publish_class(Thread& self, const LaidOutClass& laid_out);
// The same for an adopted class, which the image has listed and counted in the hierarchy.
Result<Class*> publish_adopted_class(Thread& self, Class* klass);
// For an array or primitive class, which no table holds.
void list_class(Class* klass);
// Replaces the list with the same one in the image being built.
void list_as_image_classes(Slice<Ptr<Class>> classes);
// Takes them out of the list and of the hierarchy's facts.
void unlist_dying_classes();
// For -verbose:class and -Xstats.
void log_loading(const Class* klass, std::string_view origin);
// Notes that `loader` gave this class when asked. Returns the class that it gave first.
Result<Class*> record_initiating_loader(Thread& self, Loader* loader, Class* klass);

}  // namespace hexart

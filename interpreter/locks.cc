#include "interpreter/locks.h"

#include "libdexfile/bytecode/code.h"
#include "runtime/classes/method_body.h"
#include "runtime/execution/frame.h"
#include "runtime/jdk/mirrors.h"
#include "runtime/jdk/throw.h"
#include "runtime/threads/monitor.h"

namespace hexart::interpreter {
namespace {

// A cell of the list is an Object[].
enum CellElement { kLocked, kNext, kCellLength };

bool is_listed(const Method* method) { return !method->state->body->has_balanced_locks; }

Array* as_cell(Object* object) { return static_cast<Array*>(object); }

// It takes the place of any exception that is pending.
Thrown throw_unbalanced(Thread& self) {
  self.exception = nullptr;
  return throw_illegal_monitor_state(self);
}

}  // namespace

bool has_frame_locks(const Method* method) { return method->has(flag::kSynchronized) || is_listed(method); }

Result<> lock_frame(Thread& self) {
  Frame& frame = *self.top_frame;
  const Method* method = frame.method;
  if (!method->has(flag::kSynchronized)) return {};
  Object* object = method->is_static() ? method->holder->mirror()
                                       : at_address<Object>(frame.registers()[method->state->body->code.first_in()]);
  if (is_listed(method)) return enter_listed(self, object);
  frame.lock = object;
  monitor_enter(self, object);
  return {};
}

Result<> unlock_frame(Thread& self) {
  Frame& frame = *self.top_frame;
  Object* lock = std::exchange(frame.lock, nullptr);
  uint32_t released = 0;
  if (is_listed(frame.method)) {
    for (Array* cell = as_cell(lock); cell != nullptr; cell = as_cell(cell->element(kNext))) {
      released += monitor_exit(self, cell->element(kLocked)) ? 1 : 0;
    }
  } else if (monitor_exit(self, lock)) {
    released = 1;
  }
  if (released != (frame.method->has(flag::kSynchronized) ? 1 : 0)) return throw_unbalanced(self);
  return {};
}

Result<> enter_listed(Thread& self, Object* object) {
  const Handle<> held{self, object};
  Array* cell = HEXART_TRY(kObjectClass.allocate_array(self, kCellLength));
  Frame& frame = *self.top_frame;
  cell->set_element(kLocked, held);
  cell->set_element(kNext, frame.lock);
  frame.lock = cell;
  monitor_enter(self, held);
  return {};
}

Result<> exit_listed(Thread& self, Object* object) {
  Frame& frame = *self.top_frame;
  Array* first = as_cell(frame.lock);
  Array* cell = first;
  while (cell != nullptr && cell->element(kLocked) != object) cell = as_cell(cell->element(kNext));
  if (cell == nullptr || !monitor_exit(self, object)) return throw_unbalanced(self);
  cell->set_element(kLocked, first->element(kLocked));
  frame.lock = first->element(kNext);
  return {};
}

}  // namespace hexart::interpreter

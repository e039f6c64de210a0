// An object is named by its address, and a class by that of its mirror.
#include "runtime/diagnosis/hprof.h"

#include <boost/unordered/unordered_flat_set.hpp>
#include <vector>

#include "libdexfile/class_definition.h"
#include "runtime/classes/class_space.h"
#include "runtime/classes/loader.h"
#include "runtime/diagnosis/hprof_file.h"
#include "runtime/execution/frame.h"
#include "runtime/heap/image_space.h"
#include "runtime/heap/inspection.h"
#include "runtime/heap/object_scan.h"
#include "runtime/heap/references.h"
#include "runtime/jdk/mirrors.h"
#include "runtime/jdk/stack_trace.h"
#include "runtime/jni/env.h"
#include "runtime/memory/regions.h"
#include "runtime/threads/monitor_pool.h"
#include "runtime/threads/threads.h"

namespace hexart {
namespace {

using Tag = HprofFile::Tag;

enum EntryTag : uint8_t {
  jni_local_root = 0x02,
  frame_root = 0x03,
  native_stack_root = 0x04,
  sticky_class_root = 0x05,
  monitor_root = 0x07,
  thread_root = 0x08,
  class_dump = 0x20,
  instance_dump = 0x21,
  object_array_dump = 0x22,
  primitive_array_dump = 0x23,
  unknown_root = 0xff,
};

// Where an object was allocated is not known, so all name this trace. Those of the threads follow it.
constexpr uint32_t kEmptyTrace = 1;
constexpr uint32_t kNoFrame = UINT32_MAX;

struct TypeCode {
  uint8_t code;
  uint8_t size;
};

TypeCode code_of(BasicType type) {
  switch (static_cast<char>(type)) {
    case 'Z': return {4, 1};
    case 'C': return {5, 2};
    case 'F': return {6, 4};
    case 'D': return {7, 8};
    case 'B': return {8, 1};
    case 'S': return {9, 2};
    case 'I': return {10, 4};
    case 'J': return {11, 8};
    default: return {2, 4};
  }
}

uint32_t id_of(const Class* klass) { return klass != nullptr ? low_address(klass->mirror()) : 0; }

// Null for a primitive's too, which the format takes for an ordinary object.
const Class* class_mirrored_by(Object* object) {
  const Class* klass = object->klass == kClassClass.peek() ? class_of_mirror(object) : nullptr;
  return klass != nullptr && !klass->is_primitive() ? klass : nullptr;
}

class HprofWriter {
 public:
  HprofWriter(std::FILE* out, ObjectWalk walk_heap) : file_(out), walk_heap_(walk_heap) {}

  void run() {
    file_.write(Tag::stack_trace, HprofBytes().u4(kEmptyTrace).u4(0).u4(0));
    for_each_class([&](const Class* klass) { declare(klass); });
    for_every_object([&](Object* object) {
      declare(object->klass);
      declare(class_mirrored_by(object));
    });
    Threads::for_each([&](Thread& thread) { threads_.push_back(&thread); });
    std::stable_partition(threads_.begin(), threads_.end(),
                          [](const Thread* thread) { return thread->java_thread != nullptr; });
    for (uint32_t i = 0; i < threads_.size() && threads_[i]->java_thread != nullptr; ++i)
      write_stack(*threads_[i], i + 1);

    for (const Class* klass : classes_) write_class(klass);
    for (uint32_t i = 0; i < threads_.size(); ++i) write_roots(*threads_[i], i + 1);
    write_global_roots();
    for_every_object([&](Object* object) { write_object(object); });
    file_.end_heap();
  }

 private:
  // The format has no instance for a mirror, so what that refers to becomes a static field, with a name in brackets.
  struct StaticField {
    uint32_t name;
    BasicType type;
    uint32_t address;
  };

  void for_every_object(FunctionRef<void(Object*)> visit) const {
    for_each_image_object(visit);
    walk_heap_(visit);
  }

  std::vector<StaticField> statics_of(const Class* klass) {
    std::vector<StaticField> statics;
    for (const Field& field : klass->fields) {
      if (field.is_static()) statics.push_back({file_.id_of(field.name->view()), field.type, field.offset});
    }
    for (const Field& field : klass->mirror()->klass->fields) {
      const uint32_t address = id_of(klass) + field.offset;
      if (field.is_static() || field.type != BasicType::reference || slot_at(address) == nullptr) continue;
      statics.push_back({file_.id_of("<" + std::string(field.name->view()) + ">"), field.type, address});
    }
    return statics;
  }

  // Gives its serial number. A class that is still being defined may have no mirror.
  uint32_t declare(const Class* klass) {
    if (klass == nullptr || klass->is_primitive() || klass->mirror() == nullptr) return 0;
    if (const auto known = serials_.find(klass); known != serials_.end()) return known->second;
    declare(klass->super);
    classes_.push_back(klass);
    const uint32_t serial = serials_[klass] = classes_.size();
    const uint32_t name = file_.id_of(klass->name->view());
    file_.write(Tag::load_class, HprofBytes().u4(serial).u4(id_of(klass)).u4(kEmptyTrace).u4(name));
    for (const Field& field : klass->fields) file_.id_of(field.name->view());
    for (const StaticField& field : statics_of(klass)) slots_of_classes_.insert(field.address);
    slots_of_classes_.insert(klass->mirror_root.address());
    // What a loader's own slots hold keeps nothing alive once the loader is unreachable.
    if (ClassSpace* space = klass->space; space != nullptr && unloadable_spaces_.insert(space).second) {
      space->roots.visit([&](Root& root) { slots_of_classes_.insert(low_address(&root)); });
    }
    return serial;
  }

  void write_stack(Thread& thread, uint32_t serial) {
    const uint32_t first = next_frame_id_;
    walk_stack(thread, [&](const JavaFrame& frame) {
      constexpr int32_t kNativeLine = -3;
      const Method* method = frame.method;
      const std::string_view source = definition_of(method->holder).source_file();
      HprofBytes record;
      record.u4(next_frame_id_++).u4(file_.id_of(method->name->view())).u4(file_.id_of(method->descriptor->view()));
      record.u4(file_.id_of(source.empty() ? "Unknown Source" : source)).u4(declare(method->holder));
      file_.write(Tag::stack_frame, record.u4(method->has(flag::kNative) ? kNativeLine : line_number(frame)));
      return true;
    });
    HprofBytes trace;
    trace.u4(kEmptyTrace + serial).u4(serial).u4(next_frame_id_ - first);
    for (uint32_t id = first; id < next_frame_id_; ++id) trace.u4(id);
    file_.write(Tag::stack_trace, trace);
  }

  void write_class(const Class* klass) {
    const std::vector<StaticField> statics = statics_of(klass);
    HprofBytes& entry = file_.next_entry();
    entry.u1(class_dump).u4(id_of(klass)).u4(kEmptyTrace).u4(id_of(klass->super)).u4(klass->loader->object->address());
    entry.u4(low_address(kMirrorSigners.get(klass->mirror())));
    entry.u4(low_address(kMirrorProtectionDomain.get(klass->mirror())));
    // Two reserved identifiers, and after the size no constant pool.
    entry.u4(0).u4(0).u4(klass->is_array() ? 0 : klass->instance_size).u2(0).u2(statics.size());
    for (const StaticField& field : statics) {
      const TypeCode type = code_of(field.type);
      entry.u4(field.name).u1(type.code).values(at_address<void>(field.address), type.size);
    }
    entry.u2(std::ranges::count_if(klass->fields, [](const Field& field) { return !field.is_static(); }));
    for (const Field& field : klass->fields) {
      if (!field.is_static()) entry.u4(file_.id_of(field.name->view())).u1(code_of(field.type).code);
    }
  }

  void write_object(Object* object) {
    const Class* klass = object->klass;
    if (class_mirrored_by(object) != nullptr) return;
    const EntryTag tag = !klass->is_array()                          ? instance_dump
                         : klass->kind == ClassKind::primitive_array ? primitive_array_dump
                                                                     : object_array_dump;
    HprofBytes& entry = file_.next_entry().u1(tag).u4(low_address(object)).u4(kEmptyTrace);
    if (tag == instance_dump) {
      fields_.clear();
      for (const Class* holder = klass; holder != nullptr; holder = holder->super) {
        for (const Field& field : holder->fields) {
          if (!field.is_static()) fields_.values(object->slot<void>(field.offset), code_of(field.type).size);
        }
      }
      entry.u4(id_of(klass)).u4(fields_.view().size()).text(fields_.view());
      return;
    }
    const int32_t length = static_cast<Array*>(object)->length;
    const TypeCode element = code_of(klass->component->basic_type);
    entry.u4(length);
    tag == object_array_dump ? entry.u4(id_of(klass)) : entry.u1(element.code);
    file_.add_elements(object->slot<uint8_t>(klass->instance_size), element.size, length);
  }

  void write_root(EntryTag tag, uint32_t object, std::initializer_list<uint32_t> details = {}) {
    if (object == 0) return;
    HprofBytes& entry = file_.next_entry().u1(tag).u4(object);
    for (const uint32_t detail : details) entry.u4(detail);
  }

  // Readers expect a Thread for each serial number, and the VM's own threads have none.
  void write_roots(Thread& thread, uint32_t serial) {
    const auto write = [&](EntryTag tag, Root root, std::initializer_list<uint32_t> details) {
      thread.java_thread != nullptr ? write_root(tag, root.address(), details)
                                    : write_root(unknown_root, root.address());
    };
    write(thread_root, thread.java_thread, {serial, kEmptyTrace + serial});
    write(native_stack_root, thread.exception, {serial});
    for (HandleLink* link = thread.handles; link != nullptr; link = link->previous) {
      write(native_stack_root, link->slot, {serial});
    }
    visit_jni_roots(thread, [&](Root& root) { write(jni_local_root, root, {serial, kNoFrame}); });
    visit_frame_roots_by_depth(thread, [&](Root& root, uint32_t depth) { write(frame_root, root, {serial, depth}); });
  }

  // A static field is a root to the collector, but a reader wants the path through its class.
  void write_global_roots() {
    for (const Class* klass : classes_) {
      if (klass->space == nullptr) write_root(sticky_class_root, id_of(klass));
    }
    const auto write_slot = [&](Root& root) {
      if (!slots_of_classes_.contains(low_address(&root))) write_root(unknown_root, root.address());
    };
    RootPool::visit_all(RootPool::Strength::strong, write_slot);
    for_each_slot_in(used_range(Region::roots), [&](uint32_t slot) { write_slot(slot_at(slot)); });
    write_root(unknown_root, pending_references().address());
    visit_monitor_roots([&](Root& root) { write_root(monitor_root, root.address()); });
  }

  HprofFile file_;
  ObjectWalk walk_heap_;
  std::vector<const Class*> classes_;  // Each after its superclass.
  boost::unordered_flat_map<const Class*, uint32_t> serials_;
  boost::unordered_flat_set<uint32_t> slots_of_classes_;
  boost::unordered_flat_set<const ClassSpace*> unloadable_spaces_;
  std::vector<Thread*> threads_;
  uint32_t next_frame_id_ = 1;
  HprofBytes fields_;
};

}  // namespace

void write_hprof(Thread& self, std::FILE* out) {
  inspect_heap(self, [&](ObjectWalk walk_heap) { HprofWriter(out, walk_heap).run(); });
}

}  // namespace hexart

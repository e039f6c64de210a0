// The parts of lowering.
#pragma once

#include "compiler/build/accesses.h"

namespace hexart::compiler {

// Builds the code that takes a node's place. It starts just before the node.
class Expansion : public Builder {
 public:
  Expansion(Graph& graph, Environment& environment, Node* node)
      : Builder(graph, nullptr), environment(environment), node(node), pad_(graph.remove_exception_edge(node)) {
    move_before(node);
  }

  Node* load_class(Node* object) { return load(record_access(MemoryType::Meta, offsetof(Object, klass)), object); }
  Node* load_from_thread(size_t offset) { return load(vm_access(MemoryType::I32, offset), thread()); }
  Node* offset_record(Node* record, Node* bytes) { return bitcast(Type::Meta, add(bitcast(Type::I32, record), bytes)); }

  // A runtime call with the node's frame state. Its exceptions go where the node's did.
  Node* slow_path(RuntimeCall call, Nodes arguments, Flags flags = 0, bool gives_record = false);
  // The same for a call that was just emitted.
  Node* inherit_exceptions(Node* call);
  // Deletes the node, whose uses get `value`.
  void finish(Node* value = nullptr);

  Environment& environment;
  Node* node;

 private:
  Block* pad_;
  // Where exceptions meet, once a second call needs the pad.
  Label caught_;
  bool pad_is_taken_ = false;
};

// Leaves a NewInstance.
void lower_box(Expansion& b);
// Must run while allocations are still single nodes.
void insert_card_marks(Graph& graph, Environment& environment);

void lower_new_instance(Expansion& b);
void lower_new_array(Expansion& b);
void lower_monitor_enter(Expansion& b);
void lower_monitor_exit(Expansion& b);
void lower_invoke(Expansion& b);
// For InstanceOf and CanStore, or for a Guard whose condition is one of them.
void lower_type_test(Expansion& b);

}  // namespace hexart::compiler

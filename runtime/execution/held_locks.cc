#include "runtime/execution/held_locks.h"

#include <algorithm>

#include "libdexfile/bytecode/flow.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/method_body.h"
#include "runtime/code/compiled_frame.h"
#include "runtime/verifier/locking.h"

namespace hexart {
namespace {

// `read` gives null for a register that holds no live reference. The one after the last is the method's own lock.
std::vector<Object*> locks_of(const JavaFrame& frame, FunctionRef<Object*(uint32_t reg)> read) {
  const dex::ClassDefinition& definition = definition_of(frame.method->holder);
  const dex::Code& code = verified_body(frame.method).code;
  std::vector<std::vector<uint32_t>> holders =
      verifier::locked_registers(definition.pool(), definition.methods()[frame.method->index()], code, frame.pc);
  holders.insert(holders.begin(), {code.register_count});

  std::vector<Object*> locks;
  for (auto copies = holders.rbegin(); copies != holders.rend(); ++copies) {
    const auto live = std::find_if(copies->begin(), copies->end(), [&](uint32_t reg) { return read(reg) != nullptr; });
    if (live != copies->end()) locks.push_back(read(*live));
  }
  return locks;
}

std::vector<Object*> locks_of(Frame& frame) {
  const dex::MethodFlow& flow = verified_body(frame.method).flow();
  const uint32_t pc = frame.dex_pc();
  const std::vector<dex::RegisterKind> kinds = pc == *frame.pc ? flow.kinds_at(pc) : flow.kinds_across(pc);
  return locks_of({frame.method, pc}, [&](uint32_t reg) {
    if (reg == kinds.size()) return frame.lock.get();
    return kinds[reg] == dex::RegisterKind::reference ? at_address<Object>(frame.registers()[reg]) : nullptr;
  });
}

void walk_locks(const CompiledFrame& frame, const MachineState& youngest,
                FunctionRef<void(const JavaFrame&, std::span<Object* const>)> visit) {
  for (const MappedFrame& mapped : frame.stack_map().values().frames) {
    const JavaFrame site{at_address<Method>(mapped.site.method), mapped.site.dex_pc};
    visit(site, locks_of(site, [&](uint32_t reg) -> Object* {
            const auto entry = std::ranges::find(mapped.registers, reg, &MappedEntry::key);
            const bool is_object = entry != mapped.registers.end() && entry->value.type == MappedValue::Type::ref &&
                                   entry->value.place != MappedValue::Place::virtual_object;
            return is_object ? frame.read(entry->value, youngest).as<Object*>() : nullptr;
          }));
  }
}

}  // namespace

void walk_locks(Thread& thread, FunctionRef<void(const JavaFrame&, std::span<Object* const>)> visit) {
  for (Frame* frame = thread.top_frame; frame != nullptr; frame = frame->previous) {
    if (frame->method == nullptr) {
      for (CompiledFrame compiled{thread, *frame->compiled}; compiled.exists(); compiled.go_to_caller()) {
        walk_locks(compiled, *frame->compiled, visit);
      }
    } else if (frame->method->has(flag::kNative)) {
      Object* lock = frame->lock;
      visit({frame->method, 0}, std::span(&lock, lock != nullptr ? 1 : 0));
    } else if (frame->pc != nullptr) {
      visit({frame->method, frame->dex_pc()}, locks_of(*frame));
    }
  }
}

std::vector<Object*> locks_held_by(const CompiledFrame& frame, const MachineState& youngest) {
  std::vector<Object*> all;
  walk_locks(frame, youngest, [&](const JavaFrame& /*site*/, std::span<Object* const> locks) {
    all.insert(all.end(), locks.begin(), locks.end());
  });
  return all;
}

}  // namespace hexart

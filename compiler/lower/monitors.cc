// Locking, as runtime/threads/lock_word.h prescribes it.
#include "compiler/lower/lowering.h"
#include "runtime/threads/lock_word.h"
#include "runtime/threads/thread_context.h"

namespace hexart::compiler {
namespace {

constexpr Access kLockWord = vm_access(MemoryType::I32, lock_word::kOffset);
constexpr Access kMonitorOwner{MemoryType::I32, int32_t{offsetof(MonitorHead, owner)} - int32_t{lock_word::kMonitorTag},
                               kAliasVm};

enum class Direction : uint8_t { enter, exit };

void lower_monitor(Expansion& b, Direction direction) {
  const bool enters = direction == Direction::enter;
  Node* object = b.node->input(0);
  const Label done = b.split();
  const Label other = b.new_cold_label();
  const Label inflated = b.new_cold_label();
  const Label slow = b.new_cold_label();
  const auto finish_with = [&](Node* word) {
    b.store(kLockWord, object, nullptr, word);
    b.jump(done);
  };

  Node* self = b.load_from_thread(offsetof(ThreadContext, lock_id));
  Node* before = enters ? b.i32(lock_word::kUnlocked) : self;
  Node* after = enters ? self : b.i32(lock_word::kUnlocked);
  Node* found = b.load(kLockWord, object);
  b.jump_if(b.compare(Cond::ne, found, before), other, kUnlikely);
  if (enters) {
    b.branch(b.atomic(Op::CompareAndSwap, kLockWord, object, nullptr, after, before), done.block, slow.block,
             1 - kUnlikely);
  } else {
    b.fence(FenceKind::release);
    finish_with(after);
  }

  b.bind(other);
  b.jump_if(b.compare(Cond::eq, b.binary_imm(Op::And, found, lock_word::kTagMask), b.i32(lock_word::kMonitorTag)),
            inflated);
  // For a thin lock of this thread, what is left is the depth.
  Node* depth = b.binary(Op::Xor, found, self);
  b.jump_if(b.binary_imm(Op::And, depth, ~int64_t{lock_word::kDepthMask}), slow);
  if (enters) b.jump_if(b.compare(Cond::eq, depth, b.i32(lock_word::kDepthMask)), slow);
  finish_with(b.binary_imm(enters ? Op::Add : Op::Sub, found, lock_word::kDepthOne));

  b.bind(inflated);
  b.branch(b.atomic(Op::CompareAndSwap, kMonitorOwner, b.to_word(found), nullptr, after, before), done.block,
           slow.block);

  b.bind(slow);
  b.slow_path(enters ? RuntimeCall::monitor_enter : RuntimeCall::monitor_exit, {object});
  b.jump(done);
  b.finish();
}

}  // namespace

void lower_monitor_enter(Expansion& b) { lower_monitor(b, Direction::enter); }
void lower_monitor_exit(Expansion& b) { lower_monitor(b, Direction::exit); }

}  // namespace hexart::compiler

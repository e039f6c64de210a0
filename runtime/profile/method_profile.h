// What a method has done so far, looked up by dex pc.
//
// Running threads update the counts without synchronization, so they are approximate and may change between two
// reads: a reader copies a record before it reasons about it. Missing data means unknown, not never.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "libdexfile/base/function_ref.h"
#include "runtime/ptr.h"

namespace hexart {
namespace dex {
struct Code;
}  // namespace dex

class Arena;
struct Class;
struct Method;

// What compiled code may take for granted until it is seen to be false at some instruction.
enum class Speculation : uint8_t {
  not_null,
  in_bounds,
  cast_succeeds,
  store_succeeds,  // Into an array of references.
  nonzero_divisor,
  nonnegative_size,
  never_reached,  // A branch direction, a switch case or a call that the profile had not seen.
  receiver_type,  // The profiled classes are the only ones, at any instruction that has a `TypeProfile`.
  null_unseen,
  handler_unused,
  resolved,        // The instruction's symbol was not resolved, or its class not initialized, so it was not compiled.
  loop_limit,      // A check hoisted out of a loop.
  intrinsic,       // The arguments suit an intrinsic's fast form.
  call_target,     // A method handle or a call site has its usual target.
  loop_predicate,  // A test before a loop that stands for the checks of all its iterations.
};
// Saved profiles use these names.
const char* name_of(Speculation speculation);
std::optional<Speculation> speculation_named(std::string_view name);

// What an instruction's record is: a `BranchProfile`, a count for each case, a `TypeProfile`, or one count. Saved
// profiles use these numbers.
enum class SiteKind : uint8_t { branch, switch_cases, types, calls };

struct BranchProfile {
  uint32_t taken;
  uint32_t not_taken;
};

// The classes of the objects that an instruction saw: the first few to appear, in no order of frequency.
struct TypeProfile {
  static constexpr uint32_t kRows = 3;

  struct Row {
    Ptr<Class> klass;  // Null in an unused row.
    uint32_t count;
  };

  Row rows[kRows];
  uint32_t others;  // Objects of the classes that found no row.
  uint32_t nulls;

  // Not counting nulls.
  uint64_t total() const {
    uint64_t sum = others;
    for (const Row& row : rows) sum += row.count;
    return sum;
  }

  // The rows that stay move up.
  template <typename Predicate>
  void merge_into_others(Predicate is_dropped) {
    for (uint32_t i = kRows; i-- > 0;) {
      if (rows[i].klass == nullptr || !is_dropped(rows[i].klass)) continue;
      others += std::min(rows[i].count, UINT32_MAX - others);
      *std::copy(rows + i + 1, rows + kRows, rows + i) = {};
    }
  }

  void record(Class* klass) {
    for (Row& row : rows) {
      if (row.klass == nullptr) row.klass = klass;
      if (row.klass == klass) {
        ++row.count;
        return;
      }
    }
    ++others;
  }
};

class MethodProfile {
 public:
  // Where the interpreter counts for one instruction. The record ends where the next site's begins.
  struct Site {
    uint32_t pc : 30;
    SiteKind kind : 2;
    Ptr<uint32_t> record;

    std::span<uint32_t> words() const { return {record.get(), this[1].record.get()}; }
  };

  static MethodProfile* make(Arena& arena, const dex::Code& code);

  // Sorted by pc.
  Slice<Site> sites() const { return sites_; }

  // Each of these is null or empty if the instruction at `pc` has no such record.

  std::span<const uint32_t> find(uint32_t pc, SiteKind kind) const;
  const BranchProfile* branch_at(uint32_t pc) const;
  // One count for each case, then the default's.
  std::span<const uint32_t> switch_at(uint32_t pc) const;
  // The receiver of invoke-virtual and invoke-interface, the operand of check-cast and instance-of, and the value of
  // aput-object.
  const TypeProfile* types_at(uint32_t pc) const;
  // How often any invoke made its call. Zero if it has no record.
  uint64_t calls_at(uint32_t pc) const;
  // The count of an invoke that has no `types_at`.
  const uint32_t* call_count_at(uint32_t pc) const { return find(pc, SiteKind::calls).data(); }

  // `pc` is that of the handler itself.
  bool was_handler_entered(uint32_t pc) const { return has_failed(pc, Speculation::handler_unused); }
  // An exception that the interpreter raises for an instruction counts as a failure too.
  bool has_failed(uint32_t pc, Speculation speculation) const;
  bool has_failed_anywhere(Speculation speculation) const;
  // False if that was known.
  bool record_failure(Arena& arena, uint32_t pc, Speculation speculation);
  void for_each_failure(FunctionRef<void(uint32_t pc, Speculation speculation)> visit) const;

  // Counts the objects of these classes among the `others`. The world is stopped.
  void forget_classes(bool (*is_doomed)(const Class*));

  // Calls of a method that does nothing are not counted.
  uint32_t invocations = 0;
  uint32_t back_edges = 0;
  // The interpreter tells the JIT when a count reaches its limit.
  uint32_t invocation_limit = 0;
  uint32_t back_edge_limit = 0;
  // Compiled versions of this method that were thrown away because a guard failed.
  uint32_t recompilations = 0;

  uint32_t code_hash = 0;   // Of the code that the pcs refer to.
  bool is_trained = false;  // An image filled it with what earlier runs measured.
  bool is_in_use = false;   // This process has reported it to recording.h.

 private:
  struct Failure {
    uint32_t pc;
    Speculation speculation;
    Ptr<Failure> next;
  };

  Slice<Site> sites_;  // Followed by one that only marks the end.
  Ptr<Failure> failures_;
};

// Never zero.
uint32_t hash_code(const dex::Code& code);

// The method's profile, made empty if it has none yet, for which the method must be prepared. Asking marks the method
// as one that ran, except while an image is built.
MethodProfile& profile_of(Method* method);

// Notes that a speculation at `pc` of a prepared method is false.
void record_failure(Method* method, uint32_t pc, Speculation speculation);

}  // namespace hexart

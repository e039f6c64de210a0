// What the runtime knows about a compiled frame at each of its safepoints: where the references are, where an
// exception lands, which methods are inlined there, and how to rebuild their interpreter frames.
//
// The encoding is position independent and needs no alignment. A sorted index maps a return address to its record.
// The inline chain and the values are separate linked records, and equal records are stored once, so the callers of an
// inlined method cost nothing at its second safepoint.
#pragma once

#include <bit>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace hexart {

// Frame slot `n` is the 4 bytes at `sp + 4 * n`, where `sp` is the stack pointer of the method's body. Slots past the
// frame are the method's stack arguments.
inline constexpr uint32_t kFrameSlotSize = 4;

// A value that deoptimization needs, and where to find it.
struct MappedValue {
  // `i8` and `i16` occur only in the fields of virtual objects, which take the low bits of a 32-bit value.
  enum class Type : uint8_t { i8, i16, i32, i64, f32, f64, ref };
  enum class Place : uint8_t {
    core_register,   // `payload` is the hardware number; the stub saved it
    float_register,  // likewise
    frame_slot,      // `payload` is the first slot
    constant,        // `payload` has the bits; a reference is null or never moves
    root_slot,       // `payload` is the address of the slot that holds the reference
    virtual_object,  // `payload` indexes `FrameValues::objects`
  };

  Type type = Type::i32;
  Place place = Place::constant;
  int64_t payload = 0;

  bool operator==(const MappedValue&) const = default;
};

// A live dex register (the first of the pair, for a wide value), or a field by its byte offset in the object.
struct MappedEntry {
  uint32_t key = 0;
  MappedValue value;

  bool operator==(const MappedEntry&) const = default;
};

struct MappedLock {
  MappedValue object;
  bool elided = false;  // The compiled code did not take it, so deoptimization must.

  bool operator==(const MappedLock&) const = default;
};

// An object that was never allocated. An array lists its length among the fields. Fields not listed are zero.
struct MappedObject {
  uint32_t klass = 0;
  std::vector<MappedEntry> fields;
  bool is_boxed = false;  // It is what valueOf gives for its one field.

  bool operator==(const MappedObject&) const = default;
};

enum class ResumeMode : uint8_t {
  reexecute,       // Run the instruction at `dex_pc` again.
  continue_after,  // The instruction at `dex_pc` is under way; go on after it, with its result.
};

// A position in one method of the inline chain.
struct InlineSite {
  uint32_t method = 0;
  uint32_t dex_pc = 0;
  ResumeMode resume = ResumeMode::reexecute;

  bool operator==(const InlineSite&) const = default;
};

struct MappedFrame {
  InlineSite site;
  std::vector<MappedEntry> registers;
  std::vector<MappedLock> locks;  // In the order of locking.

  bool operator==(const MappedFrame&) const = default;
};

struct FrameValues {
  std::vector<MappedFrame> frames;  // Innermost first.
  std::vector<MappedObject> objects;

  bool operator==(const FrameValues&) const = default;
};

// Why a guard exists, and the instruction to blame when it fails. A hoisted guard resumes somewhere else.
struct DeoptCause {
  uint8_t reason = 0;
  uint32_t method = 0;
  uint32_t dex_pc = 0;

  bool operator==(const DeoptCause&) const = default;
};

// Reads an inline chain from the innermost method outwards.
class InlineChain {
 public:
  InlineChain(const uint8_t* maps, uint32_t record) : maps_(maps), record_(record) {}

  std::optional<InlineSite> next();

 private:
  const uint8_t* maps_;
  uint32_t record_;
};

// A view of one safepoint's record.
class StackMap {
 public:
  StackMap(const uint8_t* maps, uint32_t record);

  // Bit `n` is set if core register `n`, as saved by the stub, holds a reference. Zero at a managed call.
  uint32_t reference_registers() const { return reference_registers_; }

  // Calls `visit(slot)` for each frame slot that holds a reference.
  template <typename Visit>
  void for_each_reference_slot(Visit&& visit) const {
    for (uint32_t byte = 0; byte < slot_bits_.size(); ++byte) {
      for (unsigned bits = slot_bits_[byte]; bits != 0; bits &= bits - 1) visit(byte * 8 + std::countr_zero(bits));
    }
  }

  // The code offset at which an exception from this safepoint continues.
  std::optional<uint32_t> landing_pad() const { return landing_pad_; }
  // The method has a handler that was not compiled: an exception must deoptimize the frame.
  bool deoptimizes_on_throw() const { return deoptimizes_on_throw_; }
  const std::optional<DeoptCause>& cause() const { return cause_; }

  // Empty where the safepoint has no frame state.
  InlineChain inline_chain() const { return {maps_, chain_}; }
  FrameValues values() const;

 private:
  const uint8_t* maps_;
  std::span<const uint8_t> slot_bits_;
  uint32_t reference_registers_ = 0;
  uint32_t chain_ = 0;
  uint32_t values_ = 0;
  uint32_t objects_ = 0;
  std::optional<uint32_t> landing_pad_;
  std::optional<DeoptCause> cause_;
  bool deoptimizes_on_throw_ = false;
};

// A view of all of a method's stack maps. All offsets are from the start of its code.
class StackMaps {
 public:
  explicit StackMaps(const uint8_t* bytes) : bytes_(bytes) {}

  std::optional<StackMap> find(uint32_t return_offset) const;

  // Where to continue if the instruction at `fault_offset` is an implicit null check that faulted. Safe to call in a
  // signal handler.
  std::optional<uint32_t> fault_exit(uint32_t fault_offset) const;

  // For a profiler: the methods that are inlined at any offset, without the outermost one, and with no pcs. Empty if
  // the compiler was not asked to keep track.
  InlineChain inlined_at(uint32_t offset) const;

  // The return offsets in ascending order.
  uint32_t size() const;
  uint32_t return_offset(uint32_t index) const;

 private:
  const uint8_t* bytes_;
};

// What the compiler tells the writer about one safepoint.
struct SafepointRecord {
  uint32_t return_offset = 0;
  uint32_t reference_registers = 0;
  std::vector<uint32_t> reference_slots;
  std::optional<uint32_t> landing_pad;
  bool deoptimizes_on_throw = false;
  std::optional<DeoptCause> cause;
  FrameValues values;
};

class StackMapWriter {
 public:
  StackMapWriter();
  ~StackMapWriter();

  void add(const SafepointRecord& safepoint);
  void add_fault(uint32_t fault_offset, uint32_t exit_offset) { faults_.push_back({fault_offset, exit_offset}); }

  // The code from `offset` to the next stretch belongs to these inlined methods, innermost first.
  void add_stretch(uint32_t offset, std::span<const uint32_t> methods);
  std::vector<uint8_t> finish();

 private:
  struct Handles;
  struct IndexEntry {
    uint32_t key;
    uint32_t value;
  };

  // Stores `pending_` unless an equal record exists, and returns the record's handle.
  uint32_t intern_pending();
  uint32_t intern_site(const InlineSite& site, uint32_t caller);

  std::vector<IndexEntry> safepoints_;
  std::vector<IndexEntry> faults_;
  std::vector<IndexEntry> stretches_;
  std::string records_;
  std::string pending_;
  std::unique_ptr<Handles> handle_by_hash_;
};

}  // namespace hexart

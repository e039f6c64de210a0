#include "runtime/profile/method_profile.h"

#include <algorithm>

#include "libdexfile/bytecode/instruction.h"
#include "runtime/memory/low_memory.h"

namespace hexart {

const char* name_of(Speculation speculation) {
  static constexpr const char* kNames[] = {
      "not_null",         "in_bounds",     "cast_succeeds", "store_succeeds", "nonzero_divisor",
      "nonnegative_size", "never_reached", "receiver_type", "null_unseen",    "handler_unused",
      "resolved",         "loop_limit",    "intrinsic",     "call_target",
  };
  return kNames[static_cast<size_t>(speculation)];
}

std::span<const uint32_t> MethodProfile::find(uint32_t pc, SiteKind kind) const {
  const Site* site = std::partition_point(sites_.begin(), sites_.end(), [&](const Site& each) { return each.pc < pc; });
  if (site == sites_.end() || site->pc != pc || site->kind != static_cast<uint32_t>(kind)) return {};
  return {site[0].record.get(), site[1].record.get()};
}

const BranchProfile* MethodProfile::branch_at(uint32_t pc) const {
  return reinterpret_cast<const BranchProfile*>(find(pc, SiteKind::branch).data());
}

std::span<const uint32_t> MethodProfile::switch_at(uint32_t pc) const { return find(pc, SiteKind::switch_cases); }

const TypeProfile* MethodProfile::types_at(uint32_t pc) const {
  return reinterpret_cast<const TypeProfile*>(find(pc, SiteKind::types).data());
}

uint64_t MethodProfile::calls_at(uint32_t pc) const {
  if (const TypeProfile* types = types_at(pc)) return types->total();
  const std::span<const uint32_t> count = find(pc, SiteKind::calls);
  return count.empty() ? 0 : count[0];
}

bool MethodProfile::has_failed(uint32_t pc, Speculation speculation) const {
  for (const Failure* failure = failures_.load_acquire(); failure != nullptr; failure = failure->next) {
    if (failure->pc == pc && failure->speculation == speculation) return true;
  }
  return false;
}

bool MethodProfile::has_failed_anywhere(Speculation speculation) const {
  for (const Failure* failure = failures_.load_acquire(); failure != nullptr; failure = failure->next) {
    if (failure->speculation == speculation) return true;
  }
  return false;
}

bool MethodProfile::record_failure(Arena& arena, uint32_t pc, Speculation speculation) {
  if (has_failed(pc, speculation)) return false;
  auto* failure = arena.make<Failure>(pc, speculation, nullptr);
  do {
    failure->next = failures_.load_acquire();
  } while (failures_.compare_exchange(failure->next, failure) != failure->next);
  return true;
}

MethodProfile::Builder::Shape MethodProfile::Builder::shape_of(const dex::Instruction& instruction) {
  using dex::Opcode;
  switch (instruction.opcode) {
    case Opcode::PackedSwitch:
    case Opcode::SparseSwitch: return {SiteKind::switch_cases, instruction.switch_table().size() + 1};
    case Opcode::InvokeVirtual:
    case Opcode::InvokeInterface:
    case Opcode::CheckCast:
    case Opcode::InstanceOf:
    case Opcode::AputObject: return {SiteKind::types, sizeof(TypeProfile) / sizeof(uint32_t)};
    default: break;
  }
  if (dex::is_between(instruction.opcode, Opcode::IfEq, Opcode::IfLez)) {
    return {SiteKind::branch, sizeof(BranchProfile) / sizeof(uint32_t)};
  }
  return {SiteKind::calls, instruction.info().is_invoke() ? 1U : 0U};
}

void MethodProfile::Builder::measure(const dex::Instruction& instruction) {
  const uint32_t words = shape_of(instruction).words;
  site_count_ += words != 0 ? 1 : 0;
  word_count_ += words;
}

MethodProfile* MethodProfile::Builder::allocate(Arena& arena) {
  const size_t bytes = sizeof(MethodProfile) + word_count_ * sizeof(uint32_t) + (site_count_ + 1) * sizeof(Site);
  auto* profile = new (arena.allocate(bytes)) MethodProfile;
  next_word_ = reinterpret_cast<uint32_t*>(profile + 1);
  next_site_ = reinterpret_cast<Site*>(next_word_ + word_count_);
  profile->sites_ = {next_site_, site_count_};
  profile->sites_.end()->record = next_word_ + word_count_;
  return profile;
}

uint32_t* MethodProfile::Builder::place(const dex::Instruction& instruction) {
  const Shape shape = shape_of(instruction);
  if (shape.words == 0) return nullptr;
  uint32_t* record = next_word_;
  next_word_ += shape.words;
  *next_site_++ = {instruction.pc, static_cast<uint32_t>(shape.kind), record};
  return record;
}

}  // namespace hexart

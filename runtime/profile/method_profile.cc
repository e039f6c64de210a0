#include "runtime/profile/method_profile.h"

#include <xxhash.h>

#include <algorithm>
#include <boost/container/small_vector.hpp>

#include "libdexfile/bytecode/code.h"
#include "runtime/classes/loader.h"
#include "runtime/classes/method_body.h"
#include "runtime/memory/regions.h"
#include "runtime/profile/recording.h"

namespace hexart {
namespace {

constexpr const char* kSpeculationNames[] = {
    "not_null",         "in_bounds",     "cast_succeeds", "store_succeeds", "nonzero_divisor",
    "nonnegative_size", "never_reached", "receiver_type", "null_unseen",    "handler_unused",
    "resolved",         "loop_limit",    "intrinsic",     "call_target",    "loop_predicate",
};

struct Shape {
  uint32_t pc;
  SiteKind kind;
  uint32_t words;
};

Shape shape_of(const dex::Instruction& instruction) {
  using dex::Opcode;
  const uint32_t pc = instruction.pc;
  switch (instruction.opcode) {
    case Opcode::PackedSwitch:
    case Opcode::SparseSwitch: return {pc, SiteKind::switch_cases, instruction.switch_table().size() + 1};
    case Opcode::InvokeVirtual:
    case Opcode::InvokeInterface:
    case Opcode::CheckCast:
    case Opcode::InstanceOf:
    case Opcode::AputObject: return {pc, SiteKind::types, sizeof(TypeProfile) / sizeof(uint32_t)};
    default: break;
  }
  if (dex::is_between(instruction.opcode, Opcode::IfEq, Opcode::IfLez)) {
    return {pc, SiteKind::branch, sizeof(BranchProfile) / sizeof(uint32_t)};
  }
  return {pc, SiteKind::calls, instruction.info().is_invoke() ? 1U : 0U};
}

}  // namespace

const char* name_of(Speculation speculation) { return kSpeculationNames[static_cast<size_t>(speculation)]; }

std::optional<Speculation> speculation_named(std::string_view name) {
  const auto* found = std::find(std::begin(kSpeculationNames), std::end(kSpeculationNames), name);
  if (found == std::end(kSpeculationNames)) return std::nullopt;
  return static_cast<Speculation>(found - std::begin(kSpeculationNames));
}

std::span<const uint32_t> MethodProfile::find(uint32_t pc, SiteKind kind) const {
  const Site* site = std::partition_point(sites_.begin(), sites_.end(), [&](const Site& each) { return each.pc < pc; });
  if (site == sites_.end() || site->pc != pc || site->kind != kind) return {};
  return site->words();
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

void MethodProfile::for_each_failure(FunctionRef<void(uint32_t pc, Speculation speculation)> visit) const {
  for (const Failure* failure = failures_.load_acquire(); failure != nullptr; failure = failure->next) {
    visit(failure->pc, failure->speculation);
  }
}

void MethodProfile::forget_classes(bool (*is_doomed)(const Class*)) {
  for (const Site& site : sites_) {
    if (site.kind == SiteKind::types) reinterpret_cast<TypeProfile*>(site.record.get())->merge_into_others(is_doomed);
  }
}

uint32_t hash_code(const dex::Code& code) {
  return std::max(static_cast<uint32_t>(XXH3_64bits(code.units.data(), code.units.size_bytes())), 1U);
}

MethodProfile* MethodProfile::make(Arena& arena, const dex::Code& code) {
  boost::container::small_vector<Shape, 64> shapes;
  size_t words = 0;
  for (const dex::Instruction& instruction : code.instructions()) {
    const Shape shape = shape_of(instruction);
    if (shape.words == 0) continue;
    shapes.push_back(shape);
    words += shape.words;
  }

  const size_t bytes = sizeof(MethodProfile) + words * sizeof(uint32_t) + (shapes.size() + 1) * sizeof(Site);
  auto* profile = new (arena.allocate(bytes)) MethodProfile;
  profile->code_hash = hash_code(code);
  auto* record = reinterpret_cast<uint32_t*>(profile + 1);
  auto* site = reinterpret_cast<Site*>(record + words);
  profile->sites_ = {site, static_cast<uint32_t>(shapes.size())};
  for (const Shape& shape : shapes) {
    *site++ = Site{shape.pc, shape.kind, record};
    record += shape.words;
  }
  site->record = record;
  return profile;
}

MethodProfile& profile_of(Method* method) {
  MethodState& state = *method->state;
  MethodProfile* profile = state.profile.load_acquire();
  if (profile == nullptr) {
    profile = state.profile.publish(MethodProfile::make(space_of(method->holder).tables, verified_body(method).code));
  }
  if (!__atomic_load_n(&profile->is_in_use, __ATOMIC_RELAXED) && !is_building_image() &&
      !__atomic_exchange_n(&profile->is_in_use, true, __ATOMIC_RELAXED)) {
    note_method_used(method);
  }
  return *profile;
}

void record_failure(Method* method, uint32_t pc, Speculation speculation) {
  if (profile_of(method).record_failure(space_of(method->holder).tables, pc, speculation)) note_new_failure(method);
}

}  // namespace hexart

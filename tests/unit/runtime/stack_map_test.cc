#include "runtime/code/stack_map.h"

#include <catch2/catch.hpp>

namespace hexart {
namespace {

using Type = MappedValue::Type;
using Place = MappedValue::Place;

FrameValues inlined_values(uint32_t dex_pc) {
  const MappedValue box{Type::ref, Place::virtual_object, 0};
  const MappedFrame callee{{0x1000, dex_pc, ResumeMode::reexecute},
                           {{0, {Type::i64, Place::constant, INT64_MIN}}, {2, {Type::f64, Place::float_register, 9}}},
                           {{box, true}}};
  MappedFrame caller{{0x7fff0000, 70000, ResumeMode::continue_after}, {{300, box}}, {}};
  for (uint32_t i = 0; i < 40; ++i) caller.registers.push_back({i, {Type::ref, Place::frame_slot, i}});
  return {{callee, caller}, {{0x2000, {{8, {Type::i16, Place::core_register, 3}}}}}};
}

TEST_CASE("stack maps read back what was written") {
  const uint32_t far = GENERATE(500U, 500000U);
  StackMapWriter writer;
  writer.add({far, 0x8009, {0, 9, 200}, 40, true, DeoptCause{7, 0x3000, 12}, inlined_values(4)});
  writer.add({20, 0, {}, {}, false, {}, {}});
  writer.add_fault(16, far - 5);
  const std::vector<uint8_t> bytes = writer.finish();
  const StackMaps maps(bytes.data());

  const StackMap full = maps.find(far).value();
  std::vector<uint32_t> slots;
  full.for_each_reference_slot([&](uint32_t slot) { slots.push_back(slot); });
  CHECK(slots == std::vector<uint32_t>{0, 9, 200});
  CHECK(full.reference_registers() == 0x8009);
  CHECK(full.landing_pad() == 40);
  CHECK(full.deoptimizes_on_throw());
  CHECK(full.cause() == DeoptCause{7, 0x3000, 12});
  CHECK(full.values() == inlined_values(4));

  const StackMap bare = maps.find(20).value();
  CHECK(!bare.inline_chain().next());
  CHECK(!bare.landing_pad());
  CHECK(!bare.cause());

  CHECK(maps.size() == 2);
  CHECK(maps.return_offset(0) == 20);
  for (const uint32_t other : {0U, 16U, 21U, far + 1}) CHECK(!maps.find(other));
  CHECK(maps.fault_exit(16) == far - 5);
  CHECK(!maps.fault_exit(20));
}

TEST_CASE("safepoints of an inlined method share their caller's record") {
  StackMapWriter writer;
  for (uint32_t i = 0; i < 100; ++i) writer.add({i * 3, 0, {}, {}, false, {}, inlined_values(i)});
  const std::vector<uint8_t> bytes = writer.finish();
  CHECK(bytes.size() < 100 * 24);
  for (uint32_t i = 0; i < 100; ++i) CHECK(StackMaps(bytes.data()).find(i * 3).value().values() == inlined_values(i));
}

}  // namespace
}  // namespace hexart

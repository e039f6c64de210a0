// What the graph builder needs to know about a method's bytecode before it walks it: an order for the blocks, the
// registers that loops assign, and the types that dex leaves unsaid.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "compiler/ir/types.h"
#include "libdexfile/bytecode/flow.h"

namespace hexart::dex {
class Pool;
}

namespace hexart::compiler {

// Enough of a register's type to tell int from float, and int[] from float[].
struct RegisterType {
  static constexpr char kUnusable = 0;  // Undefined, in conflict, or the second half of a wide value.
  static constexpr char kNarrowConstant = '1';
  static constexpr char kWideConstant = '2';

  char letter = kUnusable;  // Or a descriptor's. For an array, that of the innermost element.
  uint8_t dimensions = 0;

  static RegisterType of(std::string_view descriptor);
  bool is_reference() const { return dimensions != 0 || letter == 'L'; }
  // Void if unusable.
  Type ir_type() const;
  bool operator==(const RegisterType&) const = default;
};

class MethodShape {
 public:
  static constexpr uint32_t kNoOsr = UINT32_MAX;

  // A block of the MethodFlow, under the same number. OSR code has one more, an empty block that leads to the loop
  // that it starts in: outer loops come round to that one, so the inner loop remains a loop of its own.
  struct Block {
    uint32_t source;  // The block of the MethodFlow whose live registers and types it starts with.
    std::span<const dex::Instruction> instructions{};
    uint32_t position = UINT32_MAX;  // In order().
    bool is_loop_header = false;
    bool has_side_entry = false;  // The loop can be entered other than through this header.
    std::vector<bool> assigned_in_loop{};
  };

  MethodShape(const dex::MethodFlow& flow, const dex::Pool& pool, std::string_view descriptor, bool is_static,
              uint32_t osr_pc = kNoOsr);

  const dex::MethodFlow& flow() const { return flow_; }
  const Block& block(uint32_t number) const { return blocks_[number]; }
  uint32_t block_count() const { return static_cast<uint32_t>(blocks_.size()); }
  // Reverse postorder from where the code starts.
  std::span<const uint32_t> order() const { return order_; }
  // Where an edge of the MethodFlow leads.
  uint32_t edge_target(uint32_t from, uint32_t to) const;

  RegisterType type_in(uint32_t block, uint32_t reg) const {
    return types_in_[blocks_[block].source * registers_ + reg];
  }
  // The letter of the elements that an array access touches; for the null array, none in particular.
  char element_letter(const dex::Instruction& access) const { return elements_[&access - instructions_.data()]; }

 private:
  template <typename Visit>
  void for_each_successor(uint32_t block, Visit visit) const;
  void decode();
  void order_blocks();
  void find_loops();
  void infer_types(const dex::Pool& pool, std::string_view descriptor, bool is_static);

  const dex::MethodFlow& flow_;
  uint32_t registers_;
  uint32_t osr_header_ = kNoOsr;
  std::vector<dex::Instruction> instructions_;
  std::vector<Block> blocks_;
  std::vector<uint32_t> order_;
  std::vector<uint32_t> flow_positions_;  // In the MethodFlow's order; kept for OSR only.
  std::vector<RegisterType> types_in_;
  std::vector<char> elements_;
};

}  // namespace hexart::compiler

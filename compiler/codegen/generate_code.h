// The back end: from a lowered graph to machine code and its stack maps.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "libdexfile/base/result.h"
#include "runtime/code/abi.h"

namespace hexart::compiler {

class Graph;
class Target;
struct Allocation;
struct MachineFunction;

enum class AllocationStrategy : uint8_t { linear_scan, graph_color, single_pass };
// The error lists the names.
Checked<AllocationStrategy> find_allocation_strategy(std::string_view name);

class BackEndObserver {
 public:
  virtual ~BackEndObserver() = default;
  virtual void selected(const MachineFunction& function) = 0;
  virtual void allocated(const MachineFunction& function, const Allocation& allocation) = 0;
};

struct CodegenOptions {
  Stubs stubs{};
  bool verify = false;  // Checks the register allocation.
  // Lets a null check be a fault in the next access. The signal handler must then consult `StackMaps::fault_exit`.
  bool implicit_null_checks = false;
  AllocationStrategy strategy = AllocationStrategy::linear_scan;
  // If not null, receive the machine IR as text, before and after register allocation.
  std::string* selected_listing = nullptr;
  std::string* allocated_listing = nullptr;
  BackEndObserver* observer = nullptr;
};

// Where the code for some part of an instruction of the machine IR starts.
struct CodeMark {
  enum class Part : uint8_t { moves_before, instruction, exit, literals };

  uint32_t offset;
  uint32_t inst;
  Part part;
};

struct MachineCode {
  std::vector<uint8_t> code;  // Position independent, and entered at its first byte.
  uint32_t frame_size = 0;
  std::vector<uint8_t> stack_maps;
  std::vector<CodeMark> marks{};  // In order. Empty unless the graph tracks sources and there is an observer.
};

// The graph must be as `optimize` leaves it. The error says what the back end cannot compile.
Checked<MachineCode> generate_code(Graph& graph, const Target& target, const CodegenOptions& options);

}  // namespace hexart::compiler

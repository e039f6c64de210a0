// Writes the code of one random method. Every loop is bounded, and most accesses succeed for gentle arguments.
//
// A variable keeps one type and always has a value, so any statement may stand anywhere, and any may be left out.
#pragma once

#include <optional>
#include <vector>

#include "libdexfile/bytecode/assembler.h"
#include "tests/differential/program.h"

namespace hexart::differential {

struct MethodPlan {
  // Its first parameter is the program, whether as the receiver or not.
  std::vector<Type> parameters;
  Type result;
  int statements = 0;
  // Only this method has long loops. Its last parameter says how long.
  bool is_main = false;
  uint32_t unused_registers = 0;  // Before the variables, which then need dex's widest moves.
  uint32_t unused_strings = 0;    // In dead code, which makes branches long and the indices of strings large.
};

class MethodWriter {
 public:
  MethodWriter(Program& program, const MethodPlan& plan);

  dex::OwnedCode write() &&;

 private:
  using Label = dex::Label;
  using Opcode = dex::Opcode;
  using Reg = uint32_t;

  enum class Role : uint8_t {
    free,
    fixed,
    index,        // A loop's counter, which is fixed too.
    small_array,  // Has two elements or more, but too few for the usual indices.
  };
  struct Variable {
    Type type;
    Reg reg;
    Role role = Role::free;
  };

  // Ends the temporaries, the variables and the silence that began after it.
  class Scope {
   public:
    explicit Scope(MethodWriter& writer)
        : writer_(writer), top_(writer.top_), variables_(writer.variables_.size()), is_muted_(writer.is_muted_) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() {
      writer_.top_ = top_;
      writer_.variables_.resize(variables_);
      writer_.is_muted_ = is_muted_;
    }

   private:
    MethodWriter& writer_;
    Reg top_;
    size_t variables_;
    bool is_muted_;
  };

  static constexpr uint32_t kTemporaries = 40;
  // No construct takes more than this before it nests another.
  static constexpr uint32_t kTemporariesPerLevel = 16;

  // method_writer.cc

  uint32_t lay_out_frame();
  void initialize_variables();
  void skip_unused_strings();
  void return_digest();

  // An omitted part is written all the same, so that the dice fall as they did, but to an assembler that nobody reads.
  dex::CodeAssembler& out() { return is_muted_ ? discarded_ : code_; }
  Label new_label() { return code_.new_label(); }
  void bind(Label label) { code_.bind(label); }
  Label here();
  Reg temporary(Type type);
  bool has_room() const { return first_temporary_ + kTemporaries - top_ > kTemporariesPerLevel; }
  // Shows a temporary, which has a value by now, to the nested statements.
  void declare(Type type, Reg reg, Role role);
  std::optional<Reg> variable(Type type, std::initializer_list<Role> roles = {Role::free, Role::fixed, Role::index});
  void move(Type type, Reg to, Reg from);
  void load_bits(Type type, Reg to, int64_t bits);
  Reg integer(int32_t value);
  Reg with_literal(Opcode opcode, Reg source, int32_t literal);
  void call(const Member& method, const std::vector<uint16_t>& arguments);
  void take_result(Type type, Reg to);

  // expressions.cc

  // Gives a variable's register or a new temporary.
  Reg value(Type type, int depth);
  void compute(Type type, Reg to, int depth);
  void compute_leaf(Type type, Reg to);
  void compute_narrow(Type type, Reg to, int depth);
  void compute_number(Type type, Reg to, int depth);
  void compute_box(Reg to, int depth);
  void compute_object(Reg to, int depth);
  void constant(Type type, Reg to);
  void operation(Type type, Reg to, int depth);
  Reg divisor(Type type, int depth);
  void overlapping_operation(Type type, Reg to, int depth);
  void choice(Type type, Reg to, int depth);
  void read_field(Type type, Reg to, int depth);
  void access_field(const Member& field, bool stores, Reg reg, int depth);
  void access_element(Type element, bool stores, Reg reg, int depth);
  Reg index_into(Reg array, int depth);
  Member method_returning(Type type);
  std::vector<uint16_t> random_arguments(std::vector<Type> types, std::string_view descriptor, int depth);
  void call_with_random_arguments(const Member& method, int depth);
  void call_through_handle(Reg to, int depth);
  void construct(std::string_view klass, Reg to, int depth);
  void branch(Label target, int depth);
  void branch_almost_always(Label target);

  // statements.cc

  void block(int depth);
  void statement(int depth);
  void simple_statement();
  void assignment();
  void early_exit();
  void conditional(int depth);
  void switch_statement(int depth);
  void try_statement(int depth);
  void synchronized_statement(int depth);
  void with_new_object(int depth);
  void with_small_array(int depth);
  void with_untyped_constant(int depth);

  // loops.cc

  Reg loop_limit();
  void loop_body(int depth, Label next, Label end);
  void counted_loop(Reg limit, int step, FunctionRef<void(Reg counter, Label next, Label end)> body);
  void plain_loop(int depth);
  void adding_loop();
  void overflowing_loop(int depth);
  void irreducible_loop(int depth);
  void element_wise_loop();
  struct Lanes {
    Type element;
    Reg arrays[2];
    Reg counter;
  };
  void access_lane(const Lanes& lanes, Opcode family, Reg reg);
  void compute_lanes(const Lanes& lanes, Reg to, int depth);

  Program& program_;
  dex::SyntheticClass& klass_;
  Dice& dice_;
  const MethodPlan& plan_;
  std::vector<Variable> variables_;
  Reg first_temporary_ = 0;
  Reg top_ = 0;
  Reg self_ = 0;
  Reg length_ = 0;  // The main method's last parameter.
  dex::CodeAssembler code_;
  dex::CodeAssembler discarded_{0, 0};
  bool is_muted_ = false;
  int loop_depth_ = 0;
  bool holds_lock_ = false;   // Then only an exception may leave.
  std::vector<Label> exits_;  // Where a `break` or a `continue` may go.
};

}  // namespace hexart::differential

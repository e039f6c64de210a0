// Decides which calls give way to the body of their target.
//
// Tiny and @ForceInline methods are inlined while the caller is built, so that constants flow through them at once.
// The others compete for a budget afterwards, the hottest and smallest first.
#pragma once

#include "compiler/build/compilation.h"

namespace hexart::compiler {

class Builder;

// The one method that a virtual or interface call can run, by the receiver's type or the class hierarchy; else null.
// May refine the receiver, at the builder's position.
Method* devirtualize(Compilation& compilation, Builder& b, Method* callee, Node*& receiver);

// `caller` is the frame state of whatever called the method that holds `site`.
bool inlines_while_building(Compilation& compilation, Method* callee, Origin site, const Node* caller);

// Binds the virtual calls that can be bound by now, and inlines what is worth it. Returns whether the graph changed.
bool inline_calls(Compilation& compilation);

// One line, with the source position of the call.
std::string describe(const InliningDecision& decision);

}  // namespace hexart::compiler

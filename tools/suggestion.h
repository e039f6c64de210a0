// Guesses what a mistyped word was meant to be.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hexart {

// Such as " (did you mean run?)". Empty if nothing is close.
std::string suggestion(std::string_view typed, const std::vector<std::string_view>& known);

// The same for an option, among all that a command's help mentions.
std::string option_suggestion(std::string_view typed, std::string_view help);

}  // namespace hexart

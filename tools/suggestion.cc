#include "tools/suggestion.h"

#include <algorithm>
#include <cctype>
#include <numeric>

namespace hexart {
namespace {

constexpr size_t kLettersPerMistake = 3;
constexpr size_t kMaxMistakes = 2;

// The letters to insert, delete, replace or swap with a neighbour. Case does not count.
size_t mistakes(std::string_view typed, std::string_view meant) {
  const auto same = [&](size_t i, size_t j) {
    return std::tolower(static_cast<unsigned char>(typed[i - 1])) == std::tolower(meant[j - 1]);
  };
  std::vector<size_t> row(meant.size() + 1), above = row, two_above = row;
  std::iota(row.begin(), row.end(), 0);
  for (size_t i = 1; i <= typed.size(); ++i) {
    two_above.swap(above);
    above.swap(row);
    row[0] = i;
    for (size_t j = 1; j <= meant.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (same(i, j) ? 0 : 1)});
      if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) row[j] = std::min(row[j], two_above[j - 2] + 1);
    }
  }
  return row.back();
}

std::string_view option_name(std::string_view text) { return text.substr(0, text.find_first_of(":=[]|,;.` \n")); }

}  // namespace

std::string suggestion(std::string_view typed, const std::vector<std::string_view>& known) {
  std::string_view best;
  size_t fewest = std::min(typed.size() / kLettersPerMistake, kMaxMistakes) + 1;
  for (const std::string_view word : known) {
    const bool is_cut_short = typed.size() >= kLettersPerMistake && word.starts_with(typed);
    const size_t count = is_cut_short ? 1 : mistakes(typed, word);
    if (word == typed) return {};
    if (count >= fewest) continue;
    fewest = count;
    best = word;
  }
  return best.empty() ? "" : std::string(" (did you mean ").append(best).append("?)");
}

std::string option_suggestion(std::string_view typed, std::string_view help) {
  std::vector<std::string_view> known;
  for (size_t at = help.find(" -"); at != std::string_view::npos; at = help.find(" -", at + 1)) {
    known.push_back(option_name(help.substr(at + 1)));
  }
  return suggestion(option_name(typed), known);
}

}  // namespace hexart

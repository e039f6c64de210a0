// -Xstats.
#pragma once

namespace hexart {

// Writes `stats` to `options().stats_file`, and complains on stderr if it cannot.
void write_stats_file();

}  // namespace hexart

#include <algorithm>
#include <span>
#include <string>

#include "base/utf8.hpp"
#include "formats/fixed/fixed.hpp"

namespace riffle::fixed {
namespace {

// Each line with one byte for each character, and without spaces at its end.
using Lines = std::span<const std::string>;

constexpr size_t kMostTitleLines = 10;

std::vector<std::string> linesOf(std::string_view text, bool isWhole) {
  std::vector<std::string> lines(1);
  for (size_t at = 0; at < text.size(); ++at) {
    if (csv::endsLine(text, at)) {
      lines.emplace_back();
    } else if (text[at] != '\r' && !isContinuation(text[at])) {
      lines.back() += text[at];
    }
  }
  if (!isWhole) lines.pop_back();
  for (std::string& line : lines) line.erase(line.find_last_not_of(' ') + 1);
  while (!lines.empty() && lines.back().empty()) lines.pop_back();
  return lines;
}

bool hasTextIn(const std::string& line, size_t start, size_t end) {
  return line.find_first_not_of(' ', start) < std::min(end, line.size());
}

// Where each column starts. Words that line up by chance are no column: the first line has
// nothing above them, or nothing lies below a word of the first line.
std::vector<size_t> columnStarts(Lines lines) {
  std::string inked;
  for (const std::string& line : lines) {
    inked.resize(std::max(inked.size(), line.size()), ' ');
    for (size_t at = 0; at < line.size(); ++at) inked[at] = line[at] == ' ' ? inked[at] : 'x';
  }
  std::vector<size_t> starts{0};
  const size_t firstInk = inked.find('x');
  for (size_t gap = inked.find(" x", firstInk); gap != std::string::npos;
       gap = inked.find(" x", gap + 1)) {
    const size_t start = gap + 1;
    const size_t end = inked.find(' ', start);
    const auto hasText = [&](const std::string& line) { return hasTextIn(line, start, end); };
    const bool isWideGap = inked[gap - 1] == ' ';
    const bool isOwnColumn = hasText(lines.front()) &&
                             (lines.size() == 1 || std::ranges::any_of(lines.subspan(1), hasText));
    if (isWideGap || isOwnColumn) starts.push_back(start);
  }
  return starts;
}

// A title spoils the gaps of the table below it, and has no wide gap of its own.
size_t countTitleLines(Lines lines) {
  size_t titles = 0;
  for (size_t at = 0; at + 2 < lines.size() && at < kMostTitleLines; ++at) {
    if (lines[at].find("  ", lines[at].find_first_not_of(' ')) != std::string::npos) break;
    const std::string& next = lines[at + 1];
    const bool isAboveHeader =
        !next.empty() && (lines[at].empty() || std::ranges::none_of(next, isDigit));
    if (isAboveHeader && (lines[at].empty() || columnStarts(lines.subspan(at + 1)).size() >
                                                   columnStarts(lines.subspan(titles)).size())) {
      titles = at + 1;
    }
  }
  return titles;
}

}  // namespace

bool isRule(std::string_view line) {
  return line.find_first_not_of("-= ") == std::string_view::npos &&
         (line.contains("--") || line.contains("=="));
}

Guess guessWidths(std::string_view head, bool isWhole, bool mayHaveTitles) {
  const std::vector<std::string> all = linesOf(head, isWhole);
  if (all.empty()) return {};
  Guess guess;
  Lines lines = all;
  const Lines top =
      lines.subspan(1, std::min(lines.size() - 1, mayHaveTitles ? kMostTitleLines : 1));
  const auto rule = std::ranges::find_if(top, [](const std::string& line) {
    return isRule(line) && (line.contains("- -") || line.contains("= =") || line.contains("  "));
  });
  guess.isFromRule = rule != top.end();
  if (guess.isFromRule) {
    guess.titleLines = static_cast<size_t>(rule - top.begin());
    lines = {&*rule, 1};
  } else if (mayHaveTitles) {
    guess.titleLines = countTitleLines(lines);
    lines = lines.subspan(guess.titleLines);
  }

  const std::vector<size_t> starts = columnStarts(lines);
  if (starts.size() < 2) return {};
  for (size_t i = 1; i < starts.size(); ++i) guess.widths.push_back(starts[i] - starts[i - 1]);
  guess.widths.push_back(0);
  const auto isPadded = [](const std::string& line) { return line.contains("  "); };
  guess.isClear = guess.isFromRule ||
                  (lines.size() > 1 &&
                   2 * static_cast<size_t>(std::ranges::count_if(lines, isPadded)) >= lines.size());
  return guess;
}

}  // namespace riffle::fixed

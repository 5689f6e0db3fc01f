

#include "formats/csv/scan.hpp"
#include "table/fields.hpp"

namespace riffle::csv {
namespace {

class ScalarRow {
 public:
  ScalarRow(const Dialect& dialect, Scan& scan)
      : dialect_(dialect), scan_(scan), input_(scan.input), at_(scan.position) {
    row_.rawStart = static_cast<uint32_t>(at_);
    row_.textStart = static_cast<uint32_t>(scan.rewritten.size());
    row_.isRewritten = true;
  }

  bool read() {
    for (readField(); atDelimiter(); readField()) {
      at_ += dialect_.delimiter.size();
      scan_.rewritten.append(',');
      ++row_.fields;
    }
    // More input could continue the last field, or put an LF after a CR.
    const bool mayContinue = at_ == input_.size() || input_.substr(at_) == "\r";
    if (mayContinue && !scan_.isLast) {
      scan_.unfinished = row_;
      scan_.rewritten.truncate(row_.textStart);
      return false;
    }
    row_.rawSize = static_cast<uint32_t>(at_ - row_.rawStart);
    row_.textSize = static_cast<uint32_t>(scan_.rewritten.size() - row_.textStart);
    scan_.rows.push_back(row_);
    scan_.position = at_ == input_.size() ? at_ : at_ + lineEndSize(input_, at_);
    return true;
  }

 private:
  [[nodiscard]] bool atDelimiter() const {
    return at_ < input_.size() && input_[at_] == dialect_.delimiter.front() &&
           input_.substr(at_).starts_with(dialect_.delimiter);
  }
  [[nodiscard]] bool atFieldEnd() const {
    return at_ == input_.size() || isLineEnd(input_[at_]) || atDelimiter();
  }
  [[nodiscard]] bool nextIs(char byte) const {
    return at_ + 1 < input_.size() && input_[at_ + 1] == byte;
  }

  // An escape counts only before what needs one, so "C:\temp" keeps its backslash.
  [[nodiscard]] bool atEscape() const {
    return input_[at_] == dialect_.escape && (nextIs(dialect_.quote) || nextIs(dialect_.escape) ||
                                              nextIs(dialect_.delimiter.front()));
  }

  void take() {
    if (endsLine(input_, at_)) ++row_.lines;
    value_.append(input_[at_++]);
  }

  void readField() {
    value_.clear();
    const bool isQuoted = at_ < input_.size() && input_[at_] == dialect_.quote;
    if (isQuoted) readQuoted();
    while (!atFieldEnd()) {
      if (atEscape()) ++at_;
      take();
    }
    if (isQuoted && dialect_.isCanonical) {
      appendQuoted(scan_.rewritten, value_.view());
    } else {
      appendField(scan_.rewritten, value_.view());
    }
  }

  void readQuoted() {
    const uint32_t openedOn = row_.lines - 1;
    for (++at_; at_ < input_.size(); take()) {
      if (input_[at_] == dialect_.quote) {
        const bool isDoubled = nextIs(dialect_.quote);
        ++at_;
        if (isDoubled) continue;
        if (!atFieldEnd() && row_.flaw == Flaw::None) setFlaw(Flaw::TextAfterQuote, openedOn);
        return;
      }
      if (atEscape()) ++at_;
    }
    setFlaw(Flaw::UnclosedQuote, openedOn);
  }

  void setFlaw(Flaw flaw, uint32_t line) {
    row_.flaw = flaw;
    row_.flawLine = line;
  }

  const Dialect& dialect_;
  Scan& scan_;
  std::string_view input_;
  size_t at_;
  ScannedRow row_;
  ByteBuffer& value_ = scan_.value;
};

}  // namespace

bool scanRowSlowly(const Dialect& dialect, Scan& scan) {
  return scan.position < scan.input.size() && ScalarRow(dialect, scan).read();
}

}  // namespace riffle::csv

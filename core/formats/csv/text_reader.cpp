#include "formats/csv/text_reader.hpp"

#include <algorithm>

#include "base/utf8.hpp"

namespace riffle::csv {
namespace {

// A UTF-8 file with a few damaged bytes must stop at them, not pass for a code page.
bool isMostlyUtf8(std::string_view bytes) {
  size_t characters = 0;
  size_t strays = 0;
  while (!bytes.empty()) {
    const size_t valid = utf8Prefix(bytes);
    characters += static_cast<size_t>(std::ranges::count_if(
        bytes.substr(0, valid), [](char byte) { return static_cast<uint8_t>(byte) >= 0xC0; }));
    strays += valid < bytes.size() ? 1 : 0;
    bytes.remove_prefix(std::min(valid + 1, bytes.size()));
  }
  return characters >= strays;
}

// Where a Western character in UTF-8 ("Ã©", "Â£", "â€™") shows that two files were joined.
size_t findWesternUtf8(std::string_view bytes) {
  for (size_t at = asciiPrefix(bytes); at < bytes.size();
       at += 1 + asciiPrefix(bytes.substr(at + 1))) {
    std::string_view rest = bytes.substr(at);
    const char32_t character = popCodePoint(rest);
    if ((character >= 0xA0 && character <= 0xFF) || (character >= 0x2010 && character <= 0x20AC)) {
      return at;
    }
  }
  return bytes.size();
}

// Only words with a byte beyond ASCII say anything of a code page. Ids, e-mail addresses and
// symbols are noise that can make "£4.50" look Polish. A byte order mark speaks for itself.
std::string tellingWords(std::string_view bytes) {
  constexpr size_t kShortestWord = 3;
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return std::string(bytes);
  // The second byte of a Japanese or Chinese character can be any from '@' up.
  const auto endsWord = [](char byte) { return isAscii(byte) && byte < '@'; };
  std::string words = " ";
  while (!bytes.empty()) {
    const std::string_view word(bytes.begin(), std::ranges::find_if(bytes, endsWord));
    if (word.size() >= kShortestWord && !std::ranges::all_of(word, isAscii))
      words.append(word) += ' ';
    bytes.remove_prefix(std::min(word.size() + 1, bytes.size()));
  }
  return words;
}

std::string firstNonAsciiWord(std::string_view text) {
  constexpr size_t kMostBytes = 40;
  const auto isInWord = [](char byte) { return !isAscii(byte) || isAsciiLetter(byte); };
  size_t start = asciiPrefix(text);
  if (start == text.size()) return {};
  while (start > 0 && isInWord(text[start - 1])) --start;
  const std::string_view word = text.substr(start, kMostBytes);
  return {word.begin(), std::ranges::find_if_not(word, isInWord)};
}

}  // namespace

void TextReader::read(size_t bytes, ByteBuffer& out) {
  const bool isFirst = offset_ == 0;
  const size_t start = out.size();
  bytes = std::max(bytes, kLongestCutCharacter + 1);
  // ASCII reads the same in whatever is detected later, and needs no decoder.
  if ((encoding_.name.empty() || encoding_.isDetected) && !isPastAscii_) {
    readAscii(bytes, out);
    if (!isPastAscii_) return;
    if (encoding_.name.empty()) detectEncoding();
    bytes = std::max(bytes - (out.size() - start), kLongestCutCharacter + 1);
  }
  if (encoding_.name == kUtf8) {
    readUtf8(bytes, out);
  } else {
    readDecoded(bytes, out);
  }
  if (encoding_.isDetected && encoding_.example.empty()) {
    encoding_.example = firstNonAsciiWord(out.view());
  }
  if (isFirst && start == 0 && out.view().starts_with(kByteOrderMark)) {
    out.dropFront(kByteOrderMark.size());
  }
}

void TextReader::giveBack(size_t bytes, ByteBuffer& out) {
  out.truncate(out.size() - bytes);
  offset_ -= bytes;
}

void TextReader::readAscii(size_t bytes, ByteBuffer& out) {
  const size_t count = readSome(source_, offset_, bytes, out);
  const size_t ascii = asciiPrefix(out.view().substr(out.size() - count));
  isPastAscii_ = ascii < count;
  giveBack(count - ascii, out);
}

void TextReader::readUtf8(size_t bytes, ByteBuffer& out) {
  const size_t count = readSome(source_, offset_, bytes, out);
  const size_t rest = count - utf8Prefix(out.view().substr(out.size() - count));
  isBroken_ = rest > (offset_ == source_.size() ? 0 : kLongestCutCharacter);
  giveBack(rest, out);
}

void TextReader::readDecoded(size_t bytes, ByteBuffer& out) {
  if (!decoder_) decoder_ = encodings_.decoder(encoding_.name);
  undecoded_.clear();
  readSome(source_, offset_, bytes, undecoded_);
  std::string_view chunk = undecoded_.view();
  if (encoding_.isDetected && encoding_.name == kWindowsWestern) {
    chunk = chunk.substr(0, findWesternUtf8(chunk));
  }
  isBroken_ = !decoder_ || !decoder_->convert(chunk, offset_ == source_.size(), out) ||
              chunk.size() < undecoded_.size();
}

void TextReader::detectEncoding() {
  constexpr size_t kSampleBytes = size_t{64} << 10;
  constexpr uint64_t kContextBytes = 64;
  ByteBuffer sample;
  uint64_t from = offset_ - std::min(offset_, kContextBytes);
  readSome(source_, from, kSampleBytes, sample);
  encoding_.isDetected = true;
  encoding_.name =
      isMostlyUtf8(sample.view()) ? kUtf8 : encodings_.detect(tellingWords(sample.view()));
}

std::string firstLinesOf(Source& source, Encodings& encodings, Encoding& encoding) {
  constexpr size_t kShownBytes = 4096;
  ByteBuffer text;
  TextReader(source, encodings, encoding).read(kShownBytes, text);
  return std::string(text.view());
}

}  // namespace riffle::csv

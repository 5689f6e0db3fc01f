#include "js_host.hpp"

#include <utility>

#include "base/diagnostic.hpp"

namespace riffle {

using emscripten::val;

val viewOf(const char* data, size_t size) {
  return val(emscripten::typed_memory_view(size, reinterpret_cast<const uint8_t*>(data)));
}

val checked(val answer, const std::string& place) {
  if (answer.isUndefined() || answer["failure"].isUndefined()) return answer;
  const val failure = answer["failure"];
  throw Error({.code = failure["code"].as<std::string>(),
               .cause = failure["cause"].as<std::string>(),
               .remedy = failure["remedy"].as<std::string>(),
               .place = place});
}

void appendBytes(const val& bytes, ByteBuffer& out) {
  const auto size = bytes["length"].as<size_t>();
  char* to = out.prepare(size);
  val::module_property("copyBytes")(bytes, viewOf(to, size));
  out.commit(to + size);
}

namespace {

class JsTranscoder final : public Transcoder {
 public:
  explicit JsTranscoder(val convert) : convert_(std::move(convert)) {}

  static std::unique_ptr<Transcoder> of(const val& convert) {
    return convert.isUndefined() ? nullptr : std::make_unique<JsTranscoder>(convert);
  }

  bool convert(std::string_view chunk, bool isLast, ByteBuffer& out) override {
    const val converted = convert_(viewOf(chunk.data(), chunk.size()), isLast);
    appendBytes(converted["bytes"], out);
    return converted["isWhole"].as<bool>();
  }

 private:
  val convert_;
};

}  // namespace

JsFile::JsFile(val file, std::string place)
    : file_(std::move(file)),
      place_(std::move(place)),
      size_(static_cast<uint64_t>(file_["size"].as<double>())) {}

void JsFile::read(uint64_t offset, std::span<char> into) {
  checked(file_.call<val>("read", static_cast<double>(offset), viewOf(into.data(), into.size())),
          place_);
}

void JsFile::write(uint64_t offset, std::string_view bytes) {
  checked(file_.call<val>("write", static_cast<double>(offset), viewOf(bytes.data(), bytes.size())),
          place_);
}

void JsFile::append(std::string_view bytes) {
  write(size_, bytes);
  size_ += bytes.size();
}

void JsFile::clear() {
  if (std::exchange(size_, 0) > 0) erase();
}

void JsFile::erase() { checked(file_.call<val>("clear"), place_); }

JsHost::JsHost(const val& host)
    : host_(host), result_(host["result"]), scratch_(host["scratch"]), libraries_(host) {}

Host JsHost::view() {
  return {.files = *this,
          .result = result_,
          .scratch = scratch_,
          .encodings = *this,
          .libraries = libraries_,
          .crew = host_["crew"].as<Crew&>(),
          .budget = Budget::of(static_cast<size_t>(host_["memoryBytes"].as<double>())),
          .shelves = host_["shelves"].isUndefined() ? nullptr
                                                    : &host_["shelves"].as<JsShelves&>().shelves()};
}

std::unique_ptr<Source> JsHost::open(size_t input, const std::string& file) {
  return std::make_unique<JsFile>(checked(host_.call<val>("open", input, file), file), file);
}

std::string JsHost::identify(size_t input, const std::string& /*file*/) {
  return host_.call<std::string>("identify", input);
}

std::optional<bool> JsHost::hasCompanion(size_t input, const std::string& suffix) {
  const val answer = checked(host_.call<val>("hasCompanion", input, suffix), {});
  return answer.isUndefined() ? std::nullopt : std::optional(answer.as<bool>());
}

std::string JsHost::detect(std::string_view sample) {
  const val answer = host_.call<val>("detectEncoding", viewOf(sample.data(), sample.size()));
  return checked(answer, {})["name"].as<std::string>();
}

std::unique_ptr<Transcoder> JsHost::decoder(const std::string& encoding) {
  return JsTranscoder::of(host_.call<val>("decoderFor", encoding));
}

std::unique_ptr<Transcoder> JsHost::encoder(const std::string& encoding) {
  return JsTranscoder::of(host_.call<val>("encoderFor", encoding));
}

}  // namespace riffle

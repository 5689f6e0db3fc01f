#include "support/fake_libraries.hpp"

#include <iterator>

#include <nlohmann/json.hpp>

#include "base/diagnostic.hpp"

namespace riffle::test {
namespace {

constexpr std::string_view kZipSignature = "PK\x03\x04";
constexpr std::string_view kGzipSignature = "\x1F\x8B";

class FakeCall final : public LibraryCall {
 public:
  FakeCall(std::string output, size_t pieceBytes)
      : output_(std::move(output)), pieceBytes_(pieceBytes) {}

  bool take(ByteBuffer& out) override {
    isWaiting_ = !isWaiting_;
    if (isWaiting_) return true;
    if (at_ >= output_.size()) return false;
    out.append(std::string_view(output_).substr(at_, pieceBytes_));
    at_ += pieceBytes_;
    return true;
  }

 private:
  std::string output_;
  size_t pieceBytes_;
  size_t at_ = 0;
  bool isWaiting_ = false;
};

std::string outputOf(std::string_view function, const nlohmann::json& options,
                     const std::string& input) {
  if (function == "gunzip") return input.substr(kGzipSignature.size());
  if (function == "unzip") {
    const Parts parts = partsOf(input);
    return std::next(parts.begin(), options["entry"].get<int>())->second;
  }
  if (function == "listZip") {
    std::string names;
    for (const auto& [name, text] : partsOf(input)) names += name + '\0';
    return names;
  }
  if (function != "zip") throw Error({.code = "library-missing"});
  Parts parts;
  for (const nlohmann::json& part : options["parts"]) {
    const size_t start = part["start"];
    parts[part["name"]] = input.substr(start, part["end"].get<size_t>() - start);
  }
  return fakeZip(parts);
}

}  // namespace

std::unique_ptr<LibraryCall> FakeLibraries::call(std::string_view function,
                                                 const std::string& options, Source& input) {
  ++calls;
  std::string bytes(static_cast<size_t>(input.size()), '\0');
  input.read(0, bytes);
  return std::make_unique<FakeCall>(outputOf(function, nlohmann::json::parse(options), bytes),
                                    pieceBytes);
}

std::string fakeZip(const Parts& parts) {
  std::string zip(kZipSignature);
  for (const auto& [name, text] : parts)
    zip.append(name).append(1, '\0').append(text).append(1, '\0');
  return zip;
}

Parts partsOf(std::string_view zip) {
  const auto pop = [&] {
    const std::string_view text = zip.substr(0, zip.find('\0'));
    zip.remove_prefix(std::min(text.size() + 1, zip.size()));
    return std::string(text);
  };
  Parts parts;
  for (zip.remove_prefix(kZipSignature.size()); !zip.empty();) {
    const std::string name = pop();
    parts[name] = pop();
  }
  return parts;
}

std::string fakeGzip(const std::string& text) { return std::string(kGzipSignature) + text; }

Parts workbookParts(const std::string& rows, const std::string& strings,
                    std::initializer_list<std::string> formats) {
  std::string codes;
  std::string styles = "<xf/>";
  int id = 200;
  for (const std::string& format : formats) {
    const std::string attribute = " numFmtId='" + std::to_string(++id) + "'";
    codes.append("<numFmt").append(attribute).append(" formatCode='").append(format).append("'/>");
    styles += "<xf" + attribute + "/>";
  }
  return {
      {"xl/workbook.xml", "<workbook><sheets><sheet name='Data' r:id='1'/></sheets></workbook>"},
      {"xl/_rels/workbook.xml.rels",
       "<Relationships><Relationship Id='1' Type='x/worksheet' Target='sheet.xml'/>"
       "<Relationship Id='2' Type='x/sharedStrings' Target='/xl/strings.xml'/>"
       "<Relationship Id='3' Type='x/styles' Target='../xl/styles.xml'/></Relationships>"},
      {"xl/sheet.xml", "<worksheet><sheetData>" + rows + "</sheetData><rowBreaks/></worksheet>"},
      {"xl/strings.xml", "<sst count='1'>" + strings + "</sst>"},
      {"xl/styles.xml", "<styleSheet><numFmts>" + codes + "</numFmts><cellXfs>" + styles +
                            "</cellXfs></styleSheet>"},
  };
}

}  // namespace riffle::test

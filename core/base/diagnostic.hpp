#pragma once

#include <cstdint>
#include <exception>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace riffle {

// One change to the recipe. `path` is a JSON Pointer, and `std::monostate` removes the field.
struct Edit {
  std::string path;
  std::variant<std::monostate, bool, int, std::string, std::vector<std::string>> value;
};

// A remedy that the page can offer as a button.
struct Fix {
  std::string label;
  std::vector<Edit> edits;
};

// What an error or a notice tells the user.
struct Diagnostic {
  std::string code;  // Stable, for programs: "unclosed-quote".
  std::string cause;
  std::string remedy;
  std::string place;         // A file name, or a description such as `step "joined"`.
  uint64_t line = 0;         // As an editor counts them; 0 if no line applies.
  bool isRowNumber = false;  // `line` counts the rows of a sheet or a table.
  std::vector<Fix> fixes;

  // Place, line, cause and remedy as one paragraph.
  [[nodiscard]] std::string message() const;
};

// Stops a run. Whatever the user can cause is reported this way.
class Error : public std::exception {
 public:
  explicit Error(Diagnostic diagnostic) : diagnostic_(std::move(diagnostic)) {}

  [[nodiscard]] const Diagnostic& diagnostic() const { return diagnostic_; }
  [[nodiscard]] const char* what() const noexcept override { return diagnostic_.cause.c_str(); }

 private:
  Diagnostic diagnostic_;
};

// 1234567 -> "1,234,567"
std::string grouped(uint64_t number);

// (1, "row") -> "1 row"; (1200, "row") -> "1,200 rows"
std::string counted(uint64_t number, std::string_view noun);

// 67108864 -> "64 MiB"
std::string byteSize(uint64_t bytes);

// A user's text for a message: in quotes, shortened, and with control characters spelled out so
// that it cannot steer a terminal.
std::string inQuotes(std::string_view text);

// `"a", "b" and "c"`, shortened when there are many.
std::string listed(std::span<const std::string> names, std::string_view conjunction = "and");

// The candidate that `misspelled` was probably meant to be.
std::optional<std::string> closestName(std::string_view misspelled,
                                       std::span<const std::string> candidates);

}  // namespace riffle

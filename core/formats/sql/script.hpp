#pragma once

#include <cstdint>
#include <list>
#include <optional>
#include <string>
#include <vector>

#include "formats/sql/script_table.hpp"
#include "formats/sql/tokens.hpp"
#include "formats/typed/conversion.hpp"

namespace riffle::sql {

// SQLite's own tables, which its dumps fill too.
bool isInternal(std::string_view table);

// Follows a script's statements as far as they make rows. It passes over those that cannot change
// a row, and throws Error at any other that it does not understand. Statements need no semicolon,
// so one that is passed over ends at the next word that can start another.
class Script {
 public:
  explicit Script(const typed::Conversion& conversion)
      : conversion_(conversion), tokens_(conversion) {}

  // Reads one statement, or one row of an INSERT. Returns false at the end.
  bool advance();

  // Only those that the recipe can mean have their rows.
  std::list<ScriptTable>& tables() { return tables_; }

 private:
  struct Insert {
    ScriptTable* table;
    std::vector<size_t> targets;
    bool isSelect;  // SELECT 1, 'a' UNION ALL SELECT 2, 'b'
  };

  bool readControl();
  void readStatement();
  void readCreate();
  void readCreateTable();
  void readAlter();
  void readConstraints(ScriptTable* table);
  void readDrop();
  void readDelete();
  void readExecute();
  void readInsert();
  void readInsertedRow(Insert& insert);

  // Returns the text of the strings that it passes.
  std::string skipClause();
  void skipBody();
  [[nodiscard]] bool atStatementEnd() const;
  void refuseIfConditional(std::string_view what) const;

  std::string readTableName();
  ScriptTable* find(const std::string& name);
  ScriptTable& add(std::string name);

  typed::Conversion conversion_;
  Tokens tokens_;
  std::list<ScriptTable> tables_;
  std::optional<Insert> insert_;
  std::vector<std::optional<typed::Value>> values_;
  uint64_t line_ = 0;  // Of the statement.
  size_t batchStatements_ = 0;
  bool hasBatchInserted_ = false;

  // A condition is known only by the strings in it.
  using Condition = std::optional<std::string>;
  Condition pending_;              // Of the statement to come.
  Condition condition_;            // Of this statement.
  std::vector<Condition> blocks_;  // Of each BEGIN that is open.
};

}  // namespace riffle::sql

#pragma once

#include "core/data/Preview.h"

#include <QTableWidget>

namespace shiftlab {

/// A row for each column of a table, with its role and its type, both of which can be changed.
class ColumnEditor : public QTableWidget
{
    Q_OBJECT

public:
    enum Field { NameField, RoleField, TypeField, RemarkField };

    explicit ColumnEditor(QWidget *parent = nullptr);

    void display(const Preview &preview);

Q_SIGNALS:
    /// The user chose a role or a type for the column at that place in the file.
    void roleChosen(int column, shiftlab::FieldRole role);
    void typeChosen(int column, shiftlab::ColumnType type);

private:
    void addRow(int column, const FileColumn &read, const Column *feature);
};

} // namespace shiftlab

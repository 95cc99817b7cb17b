#pragma once

#include <QList>
#include <QString>

#include <cstdint>
#include <optional>

namespace poolscope::scheme {

enum class Operation : std::uint8_t { Acquire, TryAcquire, Release, BeginWait, ProcessItem };
enum class SemaphoreId : std::uint8_t { Wait, Work, Count };

/// The index of a consumer's next instruction, or one of the constants below. A program starts at 0.
using ProgramCounter = std::uint8_t;
inline constexpr ProgramCounter ended = 254;
/// The consumer has ended without processing its item.
inline constexpr ProgramCounter endedUnserved = 255;

constexpr bool hasEnded(ProgramCounter programCounter)
{
    return programCounter >= ended;
}

/// A line yields at most four instructions, so every index is below the constants of ProgramCounter.
inline constexpr int maxLineCount = 60;
inline constexpr int maxLineLength = 120;
inline constexpr int indentWidth = 4;

/// Control flows only forward, so every consumer terminates unless it blocks.
struct Instruction {
    Operation operation;
    SemaphoreId semaphore;
    ProgramCounter next;
    /// Replaces `next` if TryAcquire fails.
    ProgramCounter nextOnFailure;
    std::uint8_t lineIndex;
    /// Whether the consumer has yet to finish ProcessItem. A statement that is reachable both before and
    /// after it is compiled twice.
    bool holdsItem;
    /// Whether the consumer can be preempted before this instruction.
    bool startsStep;

    bool operator==(const Instruction&) const = default;
};

/// The program that each consumer runs once it has an item. Copies share their data.
class SchemeProgram {
public:
    enum class Kind { Article, Repaired, Edited };

    /// The article's program.
    SchemeProgram();

    /// Throws a SyntaxError that names the line and what was expected.
    static SchemeProgram parse(const QString& source);
    /// `name` is "article" or "repaired".
    static std::optional<SchemeProgram> findBuiltIn(const QString& name);
    /// The inverse of toString(). Throws InputError.
    static SchemeProgram fromString(const QString& nameOrSource);

    Kind getKind() const { return kind_; }
    /// "article", "repaired" or "edited".
    QString getName() const;
    /// Every line ends in a newline, and has no tab or other control character.
    const QString& getSource() const { return source_; }
    QStringList getLines() const;
    const QList<Instruction>& getInstructions() const { return instructions_; }
    /// The name of a built-in program, or else the source.
    QString toString() const { return kind_ == Kind::Edited ? source_ : getName(); }

    bool operator==(const SchemeProgram& other) const { return source_ == other.source_; }

private:
    SchemeProgram(QString source, QList<Instruction> instructions);

    QString source_;
    QList<Instruction> instructions_;
    Kind kind_;
};

} // namespace poolscope::scheme

#include "core/config/SchemeCompiler.h"

#include "core/base/StringUtils.h"
#include "core/base/Tr.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

namespace poolscope::scheme {
namespace {

struct Statement {
    const char* text;
    Operation operation;
    SemaphoreId semaphore = SemaphoreId::Wait;
};

constexpr std::array statementTable{
    Statement{"wait.acquire()", Operation::Acquire},
    Statement{"wait.tryAcquire()", Operation::TryAcquire},
    Statement{"wait.release()", Operation::Release},
    Statement{"work.acquire()", Operation::Acquire, SemaphoreId::Work},
    Statement{"work.tryAcquire()", Operation::TryAcquire, SemaphoreId::Work},
    Statement{"work.release()", Operation::Release, SemaphoreId::Work},
    Statement{"beginWait()", Operation::BeginWait},
    Statement{"processItem()", Operation::ProcessItem},
};

const QStringList& getHeaders()
{
    static const QStringList headers{"if wait.tryAcquire():",
                                     "if work.tryAcquire():",
                                     "if not wait.tryAcquire():",
                                     "if not work.tryAcquire():",
                                     "else:",
                                     "atomic:"};
    return headers;
}

/// A recursive descent parser that emits one instruction for each statement, and patches its jumps once their
/// target is known.
class StatementParser {
public:
    explicit StatementParser(const QStringList& lines) : lines_(lines.begin(), lines.end()) {}

    QList<Instruction> parseProgram()
    {
        parseBlock(-1);
        if (instructions_.isEmpty())
            throw SyntaxError(0, Tr::tr("expected a statement, such as processItem()"));
        return instructions_;
    }

private:
    struct PendingJump {
        qsizetype source;
        ProgramCounter Instruction::* field;
    };

    /// The next line that is not ignored; null at the end.
    const SourceLine* peekLine()
    {
        while (nextIndex_ < std::ssize(lines_) && lines_[nextIndex_].isIgnored())
            ++nextIndex_;
        return nextIndex_ < std::ssize(lines_) ? &lines_[nextIndex_] : nullptr;
    }

    void parseBlock(int headerIndent)
    {
        std::optional<int> blockIndent;
        for (const SourceLine* line = peekLine(); line && line->indent > headerIndent; line = peekLine()) {
            if (line->indent != blockIndent.value_or(line->indent))
                throw SyntaxError(nextIndex_, Tr::tr("expected an indentation of %1 spaces, found %2")
                                                  .arg(*blockIndent)
                                                  .arg(line->indent));
            blockIndent = line->indent;
            parseLine(nextIndex_++);
        }
    }

    void parseLine(qsizetype index)
    {
        const SourceLine& line = lines_[index];
        const QString header = line.code.section(':', 0, 0, QString::SectionIncludeTrailingSep);
        if (line.isDisabled)
            parseBlock(line.indent);
        else if (!getHeaders().contains(header))
            emitStatement(index, line.code.contains(':') ? header : line.code, getHeaders());
        else if (header == "else:")
            throw SyntaxError(index, Tr::tr("expected an if with the same indentation before else"));
        else if (header == "atomic:")
            parseAtomic(index);
        else
            parseConditional(index, header);
    }

    void parseAtomic(qsizetype index)
    {
        const auto outerStart = std::exchange(atomicStart_, atomicStart_.value_or(instructions_.size()));
        parseBody(index);
        atomicStart_ = outerStart;
    }

    void parseConditional(qsizetype index, const QString& header)
    {
        emitStatement(index, header.section(' ', -1).chopped(1));
        std::vector<PendingJump> otherBranch{pendingJumps_.back()};
        pendingJumps_.pop_back();
        if (header.startsWith("if not"))
            std::swap(pendingJumps_, otherBranch);
        parseBranch(index);
        if (const SourceLine* line = peekLine(); line && !line->isDisabled &&
                                                 line->indent == lines_[index].indent &&
                                                 line->code.startsWith("else:")) {
            std::swap(pendingJumps_, otherBranch);
            parseBranch(nextIndex_++);
        }
        pendingJumps_.insert(pendingJumps_.end(), otherBranch.begin(), otherBranch.end());
    }

    void parseBranch(qsizetype index)
    {
        parseBody(index);
        // beginWait() is no semaphore operation, so on the line of its condition it takes no step of its own.
        if (!lines_[index].isHeader() && instructions_.back().operation == Operation::BeginWait)
            instructions_.back().startsStep = false;
    }

    /// The statement after the colon, or else the indented block, which may be empty.
    void parseBody(qsizetype index)
    {
        if (lines_[index].isHeader())
            parseBlock(lines_[index].indent);
        else
            emitStatement(index, lines_[index].code.section(':', 1).trimmed());
    }

    /// `alternatives` are the other texts that are valid here, for the error message.
    void emitStatement(qsizetype index, const QString& text, QStringList alternatives = {})
    {
        const auto statement =
            std::ranges::find_if(statementTable, [&](const Statement& entry) { return text == entry.text; });
        if (statement == statementTable.end()) {
            for (const Statement& entry : statementTable)
                alternatives << entry.text;
            throw SyntaxError(index, Tr::tr("expected a statement such as '%1', found %2")
                                         .arg(findClosestMatch(text, alternatives), quoteForMessage(text)));
        }
        if (statement->operation == Operation::ProcessItem && atomicStart_)
            throw SyntaxError(index,
                              Tr::tr("expected processItem() outside atomic, because work takes time"));
        const qsizetype position = instructions_.size();
        for (const PendingJump& jump : pendingJumps_)
            instructions_[jump.source].*jump.field = static_cast<ProgramCounter>(position);
        pendingJumps_.clear();
        pendingJumps_.push_back({position, &Instruction::next});
        instructions_.push_back({statement->operation, statement->semaphore, ended, ended,
                                 static_cast<std::uint8_t>(index), true,
                                 atomicStart_.value_or(position) == position});
        if (statement->operation == Operation::TryAcquire)
            pendingJumps_.push_back({position, &Instruction::nextOnFailure});
    }

    std::vector<SourceLine> lines_;
    qsizetype nextIndex_ = 0;
    QList<Instruction> instructions_;
    /// The jumps to the next instruction that is emitted.
    std::vector<PendingJump> pendingJumps_;
    /// The index of the first instruction of the outermost open atomic block.
    std::optional<qsizetype> atomicStart_;
};

/// Emits each instruction once for each value of `holdsItem` with which it is reachable, so that the program
/// counter is the whole state of a consumer.
QList<Instruction> specializeByItemState(const QList<Instruction>& statements)
{
    // For each statement and each value of `holdsItem`, the index of its copy if it is reachable.
    std::vector<std::array<std::optional<ProgramCounter>, 2>> copyIndices(statements.size());
    const auto keepsItem = [](const Instruction& instruction) {
        return instruction.holdsItem && instruction.operation != Operation::ProcessItem;
    };
    QList<Instruction> copies;
    copyIndices[0][true] = 0;
    for (qsizetype index = 0; index < statements.size(); ++index) {
        for (const bool holdsItem : {true, false}) {
            if (!copyIndices[index][holdsItem])
                continue;
            Instruction copy = statements[index];
            copy.holdsItem = holdsItem;
            if (copy.operation == Operation::ProcessItem && !holdsItem)
                throw SyntaxError(copy.lineIndex, Tr::tr("expected at most one processItem() on each path"));
            copyIndices[index][holdsItem] = static_cast<ProgramCounter>(copies.size());
            copies.push_back(copy);
            for (const ProgramCounter target : {copy.next, copy.nextOnFailure}) {
                if (!hasEnded(target))
                    copyIndices[target][keepsItem(copy)] = 0;
            }
        }
    }
    for (Instruction& copy : copies) {
        for (ProgramCounter* target : {&copy.next, &copy.nextOnFailure})
            *target = !hasEnded(*target) ? *copyIndices[*target][keepsItem(copy)]
                      : keepsItem(copy)  ? endedUnserved
                                         : ended;
        if (copy.operation != Operation::TryAcquire)
            copy.nextOnFailure = copy.next;
    }
    return copies;
}

} // namespace

SyntaxError::SyntaxError(qsizetype lineIndex, const QString& message)
    : InputError(Tr::tr("line %1: %2").arg(QString::number(lineIndex + 1), message)),
      lineIndex_(static_cast<int>(lineIndex))
{
}

SourceLine::SourceLine(const QString& text)
    : indent(static_cast<int>(std::ranges::find_if_not(text, [](QChar c) { return c.isSpace(); }) -
                              text.begin())),
      isDisabled(text.mid(indent).startsWith('#'))
{
    code = text.section('#', isDisabled ? 1 : 0, isDisabled ? 1 : 0).simplified().replace(" :", ":");
}

bool SourceLine::isHeader() const
{
    return getHeaders().contains(code);
}

QString formatStatement(const Instruction& instruction)
{
    return std::ranges::find_if(statementTable,
                                [&](const Statement& entry) {
                                    return entry.operation == instruction.operation &&
                                           entry.semaphore == instruction.semaphore;
                                })
        ->text;
}

QList<Instruction> compileLines(const QStringList& lines)
{
    return specializeByItemState(StatementParser(lines).parseProgram());
}

} // namespace poolscope::scheme

#pragma once

namespace poolscope::trace {

/// A format property, such as the decimal separator, that is inferred from the values in a file.
template <class Choice>
struct InferredFormat {
    /// Set by an option, or by the first unambiguous value.
    Choice choice = Choice::Auto;
    /// An ambiguous value was parsed with the default choice, so the file may need a second pass.
    bool usedDefault = false;

    /// Returns false if `observed` conflicts with an earlier choice.
    bool tryInfer(Choice observed)
    {
        choice = choice == Choice::Auto ? observed : choice;
        return choice == observed;
    }
};

} // namespace poolscope::trace

#pragma once

#include "ui/session/Session.h"
#include "ui/widgets/Widgets.h"

namespace poolscope {

/// The scenario's title, notes and trace summary. Hidden if the notes and the summary are empty.
class NotesCard : public Card {
public:
    explicit NotesCard(const Session& session);
};

} // namespace poolscope

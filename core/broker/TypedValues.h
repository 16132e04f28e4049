#pragma once

#include "core/takeover/Journal.h"

#include <list>
#include <vector>

namespace baton::broker {

/// What has been typed or chosen in one open takeover. It lives only in memory, and decides what of it a step
/// may hold: its own value if the request names the field or the operator ticks it, and never a password.
class TypedValues {
public:
    /// Takes a step as the page reports it, and gives it as it may be kept. `isOffered` says whether there is
    /// an operator who may tick it.
    Step add(Step reported, bool isOffered);

    bool isOffered(int step) const;
    /// Gives the step with its value, or without. Throws unless it is offered.
    Step keep(int step, bool keep);
    /// The next operator must not be able to tick, and so read, what this one typed.
    void stopOffering();
    /// The steps have been erased. What was typed still stays out of later ones.
    void forgetSteps();

    /// These two turn steps into secret ones, and give those that changed. The first is for the steps of a
    /// field that turns out to be a password's.
    std::vector<Step> hideField(const QString& fieldId);
    /// For the steps that hold what was typed as a password. Call it when no password is half typed.
    std::vector<Step> hideCopiesOfPasswords();

    /// Masks the segments of the path that repeat typed text.
    QString masked(const QString& url) const;

private:
    struct Entry {
        /// Without its value. Its number is 0 once it has been erased.
        Step step;
        /// `value` and `values`.
        QJsonObject value;
        QString text;
        /// The letters and digits of the text, in one case.
        QString folded;
        bool isSecret = false;
        bool isKept = false;
        bool isOffered = false;

        Step stepToKeep() const;
    };

    bool holdsPassword(const Entry& entry) const;
    std::vector<Step> hide(const std::function<bool(const Entry&)>& isToHide);
    /// Whether the text has a whole value of at least `shortest` letters and digits, or a long part of one.
    bool isShownIn(const QString& text, qsizetype shortest) const;
    void removeFromDescription(QJsonObject& details) const;
    void trim();

    /// The oldest first.
    std::list<Entry> entries_;
};

} // namespace baton::broker

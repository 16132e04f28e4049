#pragma once

#include <QWidget>

#include <array>

namespace baton::ui {

// These keys work only while the focus is outside the live page, so the page loses no key to them.
inline constexpr std::array pageKeys{Qt::ALT | Qt::Key_1, Qt::ALT | Qt::Key_2, Qt::ALT | Qt::Key_3,
                                     Qt::ALT | Qt::Key_4};
inline constexpr QKeyCombination settingsKey = Qt::CTRL | Qt::Key_Comma;

void showKeyList(QWidget* parent);

} // namespace baton::ui

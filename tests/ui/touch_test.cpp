#include <gmock/gmock.h>

#include "ui/input/touch_gestures.hpp"

namespace efield::test {
namespace {

using testing::ElementsAre;
using Type = Event::Type;

Event finger(Type type, double x, double y, int id = 0) {
  return {.type = type, .position = {x, y}, .finger = id};
}

/// The picture is left of x = 500, and a panel that scrolls is right of it.
std::vector<std::string> gestures_of(std::vector<Event> touches) {
  TouchGestures gestures([](Point at) {
    return at.x < 500 ? TouchGestures::Surface::picture : TouchGestures::Surface::scrolling_controls;
  });
  std::vector<std::string> words;
  for (const Event& event : gestures.translate(std::move(touches), 1)) {
    const std::string x = std::to_string(static_cast<int>(event.position.x));
    if (event.type == Type::button)
      words.push_back((event.button == Button::right ? "right " : "") +
                      std::string(event.down ? "down " : "up ") + x);
    if (event.type == Type::scroll) words.emplace_back("scroll");
    if (event.type == Type::pinch)
      words.push_back("zoom " + std::to_string(static_cast<int>(100 * event.zoom)));
  }
  return words;
}

TEST(Touch, ATremblingTapClicksWhereItLandedUnlessItIsCancelled) {
  const Event land = finger(Type::touch_start, 100, 0), tremble = finger(Type::touch_move, 104, 3);
  EXPECT_THAT(gestures_of({land, tremble, finger(Type::touch_end, 104, 3)}),
              ElementsAre("down 100", "up 100"));
  EXPECT_THAT(gestures_of({land, tremble, finger(Type::touch_cancel, 104, 3)}), ElementsAre());
}

TEST(Touch, OnlyAFingerThatRestsWithoutMovingOpensTheMenu) {
  const Event land = finger(Type::touch_start, 100, 0), rest{Type::touch_rest};
  const Event slide = finger(Type::touch_move, 150, 0), lift = finger(Type::touch_end, 150, 0);
  EXPECT_THAT(gestures_of({land, rest, slide, lift}), ElementsAre("right down 100", "right up 100"));
  EXPECT_THAT(gestures_of({land, slide, rest, lift}), ElementsAre("down 100", "up 150"));
}

TEST(Touch, ASecondFingerEndsADragAndAThirdIsIgnored) {
  EXPECT_THAT(gestures_of({finger(Type::touch_start, 100, 0), finger(Type::touch_move, 200, 0),
                           finger(Type::touch_start, 300, 0, 1), finger(Type::touch_start, 0, 0, 2),
                           finger(Type::touch_move, 50, 0, 2), finger(Type::touch_move, 400, 0, 1),
                           finger(Type::touch_end, 400, 0, 1), finger(Type::touch_move, 0, 0),
                           finger(Type::touch_end, 0, 0)}),
              ElementsAre("down 100", "up 200", "zoom 200"));
}

TEST(Touch, OnThePanelUpAndDownScrollsAndSidewaysDrags) {
  const Event land = finger(Type::touch_start, 600, 0);
  EXPECT_THAT(gestures_of({land, finger(Type::touch_move, 605, 40), finger(Type::touch_end, 605, 40)}),
              ElementsAre("scroll"));
  EXPECT_THAT(gestures_of({land, finger(Type::touch_move, 640, 5), finger(Type::touch_end, 640, 5)}),
              ElementsAre("down 600", "up 640"));
}

}  // namespace
}  // namespace efield::test

// Placing instruments and annotations, and attaching them to things.
#pragma once

#include "figure/draw/projection.hpp"
#include "figure/figure_spec.hpp"
#include "ui/editor/editor.hpp"

namespace efield {

/// A new instrument about a point of the slice, at a size that suits the picture, and attached to what it
/// finds there.
Instrument make_instrument(InstrumentKind kind, const FigureSpec& spec, glm::dvec3 at);
/// Adds them, and selects the last.
void add_instruments(Editor& editor, const std::string& name, const Instruments& added);
void delete_instrument(Editor& editor, std::size_t index);

/// Moves one of its points. If its kind snaps and a thing is drawn at `pixel`, it goes to that and follows
/// it.
void move_point(Instrument& instrument, std::size_t point, glm::dvec3 to, const FigureSpec& spec,
                const Projection& projection, Point pixel);
/// Attaches an instrument that was moved as a whole: a text to a thing near it, and a free-body diagram or a
/// link reading to the charge or the link that is nearest to `pixel`.
void attach_whole(Instrument& instrument, const FigureSpec& spec, const Projection& projection, Point pixel);
/// Gives a new angle mark its second arm, as long as the first.
void open_angle(Instrument& angle, const View& view);

/// Adds a free-body diagram to the one selected charge, or a link reading to the two.
void add_reading_to_selection(Editor& editor, InstrumentKind kind);

}  // namespace efield

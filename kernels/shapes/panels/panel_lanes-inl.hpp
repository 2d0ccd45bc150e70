// PanelForm::field() for PanelTerms, written once for SIMD vectors and for the device's floats. There is no
// include guard, since Highway compiles it for each instruction set: the includer opens a namespace, defines
// EFIELD_LANES as the attributes of a function, and gives a type `Maths` with these static functions of its
// type `Number`: of(), sqrt(), log(), atan(), min(), max(), abs(), with_sign_of(), choose(condition, yes, no)
// and any(condition).

/// V and E of one panel in each lane, and the squared distance to it, or for a far panel to its centre.
template <class Maths>
struct PanelLanes {
  using Number = typename Maths::Number;
  Number potential, ex, ey, ez, distance2;

  /// (x, y, z) is the offset from the centre, and `term` gives a PanelTerm.
  template <class Terms>
  EFIELD_LANES PanelLanes(Number x, Number y, Number z, const Terms& term)
      : distance2(x * x + y * y + z * z) {
    using Term = PanelTerm;
    const auto near = distance2 < term(Term::reach2);
    const Number zero = Maths::of(0), one = Maths::of(1);
    const Number s = Maths::choose(near, zero, one / Maths::sqrt(distance2)), s2 = s * s;
    const Number mx = term(Term::xx) * x + term(Term::xy) * y + term(Term::xz) * z,
                 my = term(Term::xy) * x + term(Term::yy) * y + term(Term::yz) * z,
                 mz = term(Term::xz) * x + term(Term::yz) * y + term(Term::zz) * z;
    const Number along = (x * mx + y * my + z * mz) * s2 * s2, monopole = term(Term::strength) * s,
                 pull = monopole * s2;
    const Number radial = pull * (one + Maths::of(7.5) * along), across = Maths::of(3) * pull * s2;
    potential = monopole * (one + Maths::of(1.5) * along);
    ex = radial * x - across * mx, ey = radial * y - across * my, ez = radial * z - across * mz;
    if (!Maths::any(near)) return;

    const Number height = term(Term::nx) * x + term(Term::ny) * y + term(Term::nz) * z;
    const Local local(term(Term::ux) * x + term(Term::uy) * y + term(Term::uz) * z,
                      term(Term::vx) * x + term(Term::vy) * y + term(Term::vz) * z,
                      Maths::choose(Maths::abs(height) < term(Term::in_plane), zero, height), term);
    const Number sigma = term(Term::density);
    potential = Maths::choose(near, sigma * local.potential, potential);
    ex = Maths::choose(
        near, sigma * (local.eu * term(Term::ux) + local.ev * term(Term::vx) + local.en * term(Term::nx)),
        ex);
    ey = Maths::choose(
        near, sigma * (local.eu * term(Term::uy) + local.ev * term(Term::vy) + local.en * term(Term::ny)),
        ey);
    ez = Maths::choose(
        near, sigma * (local.eu * term(Term::uz) + local.ev * term(Term::vz) + local.en * term(Term::nz)),
        ez);
    distance2 = Maths::choose(near, local.distance2, distance2);
  }

 private:
  /// From the point to a corner, within the panel's plane, and the distance in space.
  struct Ray {
    Number u, v, length;
  };

  /// The closed form at unit density, in the trapezoid's coordinates.
  struct Local {
    Number potential, eu, ev, en, distance2, least_inside;

    template <class Terms>
    EFIELD_LANES Local(Number u, Number v, Number n, const Terms& term)
        : potential(Maths::of(0)),
          eu(potential),
          ev(potential),
          distance2(Maths::of(1e30)),
          least_inside(distance2) {
      const Number zero = Maths::of(0), one = Maths::of(1), n2 = n * n;
      const Number below = term(PanelTerm::bottom) - v, above = term(PanelTerm::top) - v;
      const Ray a = ray(term(PanelTerm::x0) - u, below, n2), b = ray(term(PanelTerm::x1) - u, below, n2),
                c = ray(term(PanelTerm::x2) - u, above, n2), d = ray(term(PanelTerm::x3) - u, above, n2);
      add_side(a, b, one, zero, n2);
      add_side(b, c, term(PanelTerm::right_x), term(PanelTerm::right_y), n2);
      add_side(c, d, zero - one, zero, n2);
      add_side(d, a, term(PanelTerm::left_x), term(PanelTerm::left_y), n2);
      distance2 = Maths::choose(least_inside < zero, distance2, n2);

      const Number scale = one / Maths::max(a.length * c.length * (b.length + d.length), Maths::of(1e-30));
      const Number rise = scale * n * (term(PanelTerm::top) - term(PanelTerm::bottom));
      const Number p = scale * cosine(a, b, c, n2),
                   p_sine = rise * (term(PanelTerm::x1) - term(PanelTerm::x0));
      const Number q = scale * cosine(a, c, d, n2),
                   q_sine = rise * (term(PanelTerm::x2) - term(PanelTerm::x3));
      const Number real = p * q - p_sine * q_sine;
      const Number acute =
          Maths::atan(Maths::abs(p * q_sine + p_sine * q) / Maths::max(Maths::abs(real), Maths::of(1e-30)));
      const Number half = Maths::choose(real < zero, Maths::of(std::numbers::pi) - acute, acute);
      en = Maths::choose(n == zero, zero, Maths::with_sign_of(half + half, n));
      potential = potential - n * en;
    }

    static EFIELD_LANES Ray ray(Number u, Number v, Number n2) {
      return {u, v, Maths::sqrt(u * u + v * v + n2)};
    }

    /// The denominator of Van Oosterom and Strackee's formula.
    static EFIELD_LANES Number cosine(const Ray& a, const Ray& b, const Ray& c, Number n2) {
      return (a.length * b.length + a.u * b.u + a.v * b.v + n2) * c.length +
             (a.u * c.u + a.v * c.v + n2) * b.length + (b.u * c.u + b.v * c.v + n2) * a.length;
    }

    /// The logarithm is taken in a form that never subtracts nearly equal numbers.
    EFIELD_LANES void add_side(const Ray& from, const Ray& to, Number along_u, Number along_v, Number n2) {
      const Number zero = Maths::of(0), tiny = Maths::of(1e-20);
      const Number start = from.u * along_u + from.v * along_v, end = to.u * along_u + to.v * along_v;
      const Number inside = from.u * along_v - from.v * along_u, off2 = inside * inside + n2;
      const auto is_behind = start + end < zero;
      const Number nearer = Maths::max(start, zero - end);
      const Number at_further = Maths::choose(is_behind, from.length - start, to.length + end);
      const Number at_nearer = Maths::choose(is_behind, to.length, from.length) + Maths::abs(nearer);
      const auto is_beside = nearer < zero;
      const Number of_side =
          Maths::log(Maths::max(Maths::choose(is_beside, at_further * at_nearer, at_further), tiny) /
                     Maths::max(Maths::choose(is_beside, off2, at_nearer), tiny));
      potential = potential + inside * of_side, eu = eu + along_v * of_side, ev = ev - along_u * of_side;
      const Number beyond = Maths::max(nearer, zero);
      distance2 = Maths::min(distance2, off2 + beyond * beyond),
      least_inside = Maths::min(least_inside, inside);
    }
  };
};

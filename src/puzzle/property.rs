//! What a condition can say of a number, such as that it is prime.

/// A property of integers. No fraction has one, and of those below 0 some are cubes, even or odd.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Property {
    Prime,
    Square,
    Cube,
    /// 0, 1, 3, 6, 10, ...
    Triangular,
    Even,
    Odd,
}

impl Property {
    pub const ALL: [Property; 6] = [
        Property::Prime,
        Property::Square,
        Property::Cube,
        Property::Triangular,
        Property::Even,
        Property::Odd,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Property::Prime => "prime",
            Property::Square => "square",
            Property::Cube => "cube",
            Property::Triangular => "triangular",
            Property::Even => "even",
            Property::Odd => "odd",
        }
    }
}

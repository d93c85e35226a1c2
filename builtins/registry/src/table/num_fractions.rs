// What only fractions can do.
rows! { num_fractions:

Num {
    /// The quotient: `a / b`. A Dec is cut toward zero at 18 places, and crashes on overflow or a divisor of 0.
    div: Frac a, Frac a -> Frac a;
        op: NumDiv, crashes;
        example: "Num.div(7, 2) == 3.5";
        v01: Frac.div_by: N, N -> N;
            example: "N.div_by(7, 2) == 3.5";

    /// The square root. Below zero a float gives NaN and a Dec crashes.
    sqrt: Frac a -> Frac a;
        op: NumSqrt, crashes;
        example: "Num.sqrt(6.25) == 2.5";

    /// The power: `a ^ b`. A Dec with a positive whole exponent is multiplied out, and with a negative one is the true
    /// power, cut toward zero. With any other it has an F64's accuracy.
    pow: Frac a, Frac a -> Frac a;
        stdlib;
        example: "Num.pow(2, -2) == 0.25";
        v01: Float.pow: N, N -> N;
            doc: "The first to the power of the second.";
            example: "N.pow(2, -2) == 0.25";

    /// Euler's number.
    e: Frac *;
        stdlib;
        example: "Num.e == 2.718281828459045235dec";
        v01: Frac.e: N;
            example: "N.e > 2.7182 and N.e < 2.7183";

    /// A circle's circumference over its diameter.
    pi: Frac *;
        stdlib;
        example: "Num.pi == 3.141592653589793238dec";
        v01: Frac.pi: N;
            example: "N.pi > 3.1415 and N.pi < 3.1416";

    /// A circle's circumference over its radius.
    tau: Frac *;
        stdlib;
        example: "Num.tau == 6.283185307179586476dec";
        v01: Frac.tau: N;
            example: "N.tau > 6.2831 and N.tau < 6.2832";

    /// Whether it is not a number. A Dec always is one.
    is_nan: Frac * -> Bool;
        stdlib;
        example: "Num.is_nan(0f64 / 0)";
        v01: Float.is_nan: N -> Bool;
            doc: "Whether it is not a number.";
            example: "N.is_nan(0 / 0) and !N.is_nan(1 / 0)";

    /// Whether it is an infinity. A Dec never is.
    is_infinite: Frac * -> Bool;
        stdlib;
        example: "Num.is_infinite(1f64 / 0)";
        v01: Float.is_infinite: N -> Bool;
            doc: "Whether it is an infinity.";
            example: "N.is_infinite(1 / 0) and !N.is_infinite(1)";

    /// Whether it is neither NaN nor an infinity.
    is_finite: Frac * -> Bool;
        stdlib;
        example: "Num.is_finite(1.5f64) and !Num.is_finite(1f64 / 0)";
        v01: Float.is_finite: N -> Bool;
            example: "N.is_finite(1.5) and !N.is_finite(1 / 0)";

    /// Whether two are equal, or within `atol` (by default 0.00000001) of each other, or within `rtol` (0.00001) times
    /// the larger magnitude.
    is_approx_eq: Frac a, Frac a, { rtol ?? Frac a, atol ?? Frac a } -> Bool;
        stdlib;
        example: "Num.is_approx_eq(0.1f64 + 0.2, 0.3, {}) and Num.is_approx_eq(1f64, 1.4, { atol: 0.5 })";

    /// `Num.div`, unless the divisor is 0.
    div_checked: Frac a, Frac a -> Result (Frac a) [DivByZero];
        stdlib;
        example: "Num.div_checked(1, 4) == Ok(0.25) and Num.div_checked(1, 0) == Err(DivByZero)";

    /// The square root, unless the number is below 0.
    sqrt_checked: Frac a -> Result (Frac a) [SqrtOfNegative];
        stdlib;
        example: "Num.sqrt_checked(9) == Ok(3) and Num.sqrt_checked(-1) == Err(SqrtOfNegative)";
        v01: Frac.sqrt_try: N -> Try(N, [SqrtOfNegative]);
            example: "N.sqrt_try(9) == Ok(3) and N.sqrt_try(-1) == Err(SqrtOfNegative)";

    /// The natural logarithm, with an F64's accuracy. At or below 0 a Dec crashes.
    log: Frac a -> Frac a;
        stdlib;
        example: "Num.is_approx_eq(Num.log(Num.e), 1f64, {})";

    /// The natural logarithm, unless the number is at or below 0.
    log_checked: Frac a -> Result (Frac a) [LogNeedsPositive];
        stdlib;
        example: "Num.log_checked(1) == Ok(0) and Num.log_checked(0) == Err(LogNeedsPositive)";

    /// The sine of an angle in radians, with an F64's accuracy.
    sin: Frac a -> Frac a;
        stdlib;
        example: "Num.is_approx_eq(Num.sin(Num.pi / 6), 0.5f64, {})";
        v01: Frac.sin: N -> N;
            example: "N.sin(N.pi / 6).abs_diff(0.5) < 0.00001";

    /// The cosine of an angle in radians, with an F64's accuracy.
    cos: Frac a -> Frac a;
        stdlib;
        example: "Num.is_approx_eq(Num.cos(Num.pi / 3), 0.5f64, {})";
        v01: Frac.cos: N -> N;
            example: "N.cos(N.pi / 3).abs_diff(0.5) < 0.00001";

    /// The tangent of an angle in radians, with an F64's accuracy.
    tan: Frac a -> Frac a;
        stdlib;
        example: "Num.is_approx_eq(Num.tan(Num.pi / 4), 1f64, {})";
        v01: Float.tan: N -> N;
            example: "N.tan(N.pi / 4).abs_diff(1) < 0.00001";

    /// The angle in radians with this sine. Outside -1 to 1 a float gives NaN and a Dec crashes.
    asin: Frac a -> Frac a;
        stdlib;
        example: "Num.is_approx_eq(Num.asin(0.5f64), Num.pi / 6, {})";
        v01: Float.asin: N -> N;
            doc: "The angle in radians with this sine, or NaN outside -1 to 1.";
            example: "N.asin(0.5).abs_diff(N.pi / 6) < 0.00001";

    /// The angle in radians with this cosine. Outside -1 to 1 a float gives NaN and a Dec crashes.
    acos: Frac a -> Frac a;
        stdlib;
        example: "Num.is_approx_eq(Num.acos(0.5f64), Num.pi / 3, {})";
        v01: Float.acos: N -> N;
            doc: "The angle in radians with this cosine, or NaN outside -1 to 1.";
            example: "N.acos(0.5).abs_diff(N.pi / 3) < 0.00001";

    /// The angle in radians with this tangent.
    atan: Frac a -> Frac a;
        stdlib;
        example: "Num.is_approx_eq(Num.atan(1f64), Num.pi / 4, {})";
        v01: Frac.atan: N -> N;
            example: "N.atan(1).abs_diff(N.pi / 4) < 0.00001";

    /// Whether the argument's type is Dec.
    #isDec: Num * -> Bool;
        op: NumIsDec, total;

    /// The product, cut toward zero, and whether it overflowed.
    #decMul: Dec, Dec -> (Dec, Bool);
        runtime: roc_num_dec_mul, total;

    /// `div` of Decs.
    #decDiv: Dec, Dec -> Dec;
        runtime: roc_num_dec_div, crashes;

    /// `sqrt` of a Dec.
    #decSqrt: Dec -> Dec;
        runtime: roc_num_dec_sqrt, crashes;

    /// `pow` of Decs.
    #decPow: Dec, Dec -> Dec;
        runtime: roc_num_dec_pow, crashes;

    /// C's `pow`.
    #f64Pow: F64, F64 -> F64;
        runtime: roc_num_f64_pow, total;

    /// C's `log`.
    #f64Log: F64 -> F64;
        runtime: roc_num_f64_log, total;

    /// C's `sin`.
    #f64Sin: F64 -> F64;
        runtime: roc_num_f64_sin, total;

    /// C's `cos`.
    #f64Cos: F64 -> F64;
        runtime: roc_num_f64_cos, total;

    /// C's `tan`.
    #f64Tan: F64 -> F64;
        runtime: roc_num_f64_tan, total;

    /// C's `asin`.
    #f64Asin: F64 -> F64;
        runtime: roc_num_f64_asin, total;

    /// C's `acos`.
    #f64Acos: F64 -> F64;
        runtime: roc_num_f64_acos, total;

    /// C's `atan`.
    #f64Atan: F64 -> F64;
        runtime: roc_num_f64_atan, total;
}

}

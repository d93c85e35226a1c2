// What only fractions can do.
rows! { num_fractions:

Num {
    /// The quotient: `a / b`. A Dec is cut toward zero at 18 places, and crashes on overflow or a divisor of 0.
    div: Frac a, Frac a -> Frac a;
        op: NumDiv, crashes;
        example: "Num.div(7, 2) == 3.5";

    /// The square root. Below zero a float gives NaN and a Dec crashes.
    sqrt: Frac a -> Frac a;
        op: NumSqrt, crashes;
        example: "Num.sqrt(6.25) == 2.5";

    /// The power: `a ^ b`. A Dec with a whole exponent is multiplied out; with any other it has an F64's accuracy.
    pow: Frac a, Frac a -> Frac a;
        stdlib;
        example: "Num.pow(2, -2) == 0.25";

    /// Whether the argument's type is Dec.
    #isDec: Frac * -> Bool;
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

    /// `pow` of Decs. A whole exponent multiplies by squaring, cutting at each step, and a negative one divides 1 by
    /// that.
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

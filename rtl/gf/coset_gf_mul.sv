// Bit-parallel product in GF(2)[x] / Modulus. Latency: combinational.
//
// Bit i is the coefficient of x^i, and a modulus includes its leading term.
// alt_i picks a second field of no greater degree, which shares the AND array; its
// operands must be zero from bit AltDegree up. With one field, tie alt_i low.
// While en_i is low the product is undefined: that costs no logic, and lets a
// simulator skip an idle multiplier. Secret: a_i, b_i, product_o.
module coset_gf_mul #(
    parameter int Degree = 12,
    parameter logic [Degree:0] Modulus = 'h1009,
    parameter int AltDegree = Degree,
    parameter logic [AltDegree:0] AltModulus = Modulus
) (
    input  logic              en_i,
    input  logic              alt_i,
    input  logic [Degree-1:0] a_i,
    input  logic [Degree-1:0] b_i,
    output logic [Degree-1:0] product_o
);
  localparam int Wide = 2 * Degree - 1;

  logic [Wide-1:0] wide;

  always_comb begin
    logic [Degree-1:0] reversed;
    reversed = 'x;
    wide = 'x;
    if (en_i) begin
      for (int i = 0; i < Degree; i++) reversed[i] = b_i[Degree-1-i];
      // One parity for each term makes balanced XOR trees.
      for (int k = 0; k < Degree; k++) wide[k] = ^(a_i & (reversed >> (Degree - 1 - k)));
      for (int k = Degree; k < Wide; k++) wide[k] = ^(a_i & (reversed << (k - Degree + 1)));
    end
  end

  coset_gf_reduce #(
      .Degree(Degree),
      .Modulus(Modulus),
      .AltDegree(AltDegree),
      .AltModulus(AltModulus)
  ) u_reduce (
      .en_i,
      .alt_i,
      .wide_i(wide),
      .reduced_o(product_o)
  );
endmodule

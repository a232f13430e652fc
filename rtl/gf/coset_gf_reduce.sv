// Reduces a carry-less product of two field elements. Latency: combinational.
// The parameters, en_i and alt_i are those of coset_gf_mul. Secret: wide_i, reduced_o.
module coset_gf_reduce #(
    parameter int Degree = 12,
    parameter logic [Degree:0] Modulus = 'h1009,
    parameter int AltDegree = Degree,
    parameter logic [AltDegree:0] AltModulus = Modulus
) (
    input  logic                en_i,
    input  logic                alt_i,
    input  logic [2*Degree-2:0] wide_i,
    output logic [  Degree-1:0] reduced_o
);
  localparam int Wide = 2 * Degree - 1;

  if (AltDegree < 2 || AltDegree > Degree) begin : g_bad_degree
    $error("coset_gf_reduce: need 2 <= AltDegree <= Degree");
  end
  if (!Modulus[Degree] || !Modulus[0] || !AltModulus[AltDegree] || !AltModulus[0])
  begin : g_bad_modulus
    $error("coset_gf_reduce: a modulus needs its leading and its constant term");
  end

  // Row i has a one for each k such that x^k mod `modulus` has the term x^i.
  function automatic logic [Degree*Wide-1:0] taps(input int degree, input logic [Degree:0] modulus);
    logic [Degree:0] power;
    power = 1;
    taps  = (Degree * Wide)'(0);
    for (int k = 0; k < 2 * degree - 1; k++) begin
      for (int row = 0; row < degree; row++) taps[row*Wide+k] = power[row];
      power = power << 1;
      if (power[degree]) power = power ^ modulus;
    end
  endfunction

  localparam logic [Degree*Wide-1:0] Taps = taps(Degree, Modulus);
  localparam logic [Degree*Wide-1:0] AltTaps = taps(AltDegree, (Degree + 1)'(AltModulus));

  always_comb begin
    reduced_o = 'x;
    if (en_i) begin
      if (alt_i) for (int i = 0; i < Degree; i++) reduced_o[i] = ^(wide_i & AltTaps[i*Wide+:Wide]);
      else for (int i = 0; i < Degree; i++) reduced_o[i] = ^(wide_i & Taps[i*Wide+:Wide]);
    end
  end
endmodule

// Bit-parallel carry-less product. Latency: combinational.
// Wide operands are halved by Karatsuba's rule, which saves a third of the logic at 96 bits.
// en_i is that of coset_gf_mul. Secret: a_i, b_i, product_o.
module coset_clmul #(
    parameter int Width = 32
) (
    input  logic               en_i,
    input  logic [  Width-1:0] a_i,
    input  logic [  Width-1:0] b_i,
    output logic [2*Width-2:0] product_o
);
  localparam int Wide = 2 * Width - 1;
  localparam int WidestSchoolbook = 24;

  if (Width <= WidestSchoolbook) begin : g_schoolbook
    logic [Width-1:0] reversed;

    always_comb begin
      reversed  = 'x;
      product_o = 'x;
      if (en_i) begin
        for (int i = 0; i < Width; i++) reversed[i] = b_i[Width-1-i];
        // One parity for each term makes balanced XOR trees.
        for (int k = 0; k < Width; k++) product_o[k] = ^(a_i & (reversed >> (Width - 1 - k)));
        for (int k = Width; k < Wide; k++) product_o[k] = ^(a_i & (reversed << (k - Width + 1)));
      end
    end
  end else begin : g_karatsuba
    localparam int Low = (Width + 1) / 2;
    localparam int High = Width - Low;

    logic [2*Low-2:0] lows, sums, middle;
    logic [2*High-2:0] highs;

    coset_clmul #(Low) u_lows (
        .en_i,
        .a_i(a_i[Low-1:0]),
        .b_i(b_i[Low-1:0]),
        .product_o(lows)
    );
    coset_clmul #(High) u_highs (
        .en_i,
        .a_i(a_i[Width-1:Low]),
        .b_i(b_i[Width-1:Low]),
        .product_o(highs)
    );
    coset_clmul #(Low) u_sums (
        .en_i,
        .a_i(a_i[Low-1:0] ^ Low'(a_i[Width-1:Low])),
        .b_i(b_i[Low-1:0] ^ Low'(b_i[Width-1:Low])),
        .product_o(sums)
    );

    assign middle = sums ^ lows ^ (2 * Low - 1)'(highs);
    assign product_o = {highs, 1'b0, lows} ^ (Wide'(middle) << Low);
  end
endmodule

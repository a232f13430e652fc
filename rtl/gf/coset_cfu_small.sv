// Products in the small fields of DAGS and CFS, as many at once as fit a 32-bit word:
// four in bytes, two in halves, or one. Latency: combinational.
// Operand bits above the degree are ignored. en_i is that of coset_gf_mul.
// Secret: a_i, b_i, product_o.
module coset_cfu_small (
    input  logic        en_i,
    input  logic [ 2:0] field_i,
    input  logic [31:0] a_i,
    input  logic [31:0] b_i,
    output logic [31:0] product_o
);
  localparam int Fields = 8;

  function automatic int modulus_of(input int field);
    case (field)
      0: modulus_of = 'h25;
      1: modulus_of = 'h43;
      2: modulus_of = 'h46F;
      3: modulus_of = 'h1941;
      4: modulus_of = 'h1009;
      5: modulus_of = 'h1002D;
      6: modulus_of = 'h40009;
      default: modulus_of = 'h100009;
    endcase
  endfunction

  logic [32*Fields-1:0] products;

  for (genvar field = 0; field < Fields; field++) begin : g_field
    localparam int Degree = $clog2(modulus_of(field)) - 1;
    localparam int Pitch = 2 ** $clog2(Degree);

    for (genvar low = 0; low < 32; low += Pitch) begin : g_element
      logic [Degree-1:0] product;

      coset_gf_mul #(Degree, (Degree + 1)'(modulus_of(field))) u_mul (
          .en_i(en_i && field_i == 3'(field)),
          .alt_i(1'b0),
          .a_i(a_i[low+:Degree]),
          .b_i(b_i[low+:Degree]),
          .product_o(product)
      );
      assign products[32*field+low+:Pitch] = Pitch'(product);
    end
  end

  assign product_o = products[{field_i, 5'b0}+:32];
endmodule

// The sum of Terms products in GF(2)[x] / Modulus, which share one reduction.
// Latency: combinational. en_i is that of coset_gf_mul. Secret: a_i, b_i, sum_o.
module coset_cfs_dot #(
    parameter int Degree = 20,
    parameter logic [Degree:0] Modulus = 'h100009,
    parameter int Terms = 1
) (
    input  logic                    en_i,
    input  logic [Terms*Degree-1:0] a_i,
    input  logic [Terms*Degree-1:0] b_i,
    output logic [      Degree-1:0] sum_o
);
  for (genvar k = 0; k < Terms; k++) begin : g_term
    logic [2*Degree-2:0] product, sum;

    coset_clmul #(Degree) u_product (
        .en_i,
        .a_i(a_i[k*Degree+:Degree]),
        .b_i(b_i[k*Degree+:Degree]),
        .product_o(product)
    );

    if (k == 0) begin : g_first
      assign sum = product;
    end else begin : g_later
      assign sum = product ^ g_term[k-1].sum;
    end
  end

  coset_gf_reduce #(Degree, Modulus) u_reduce (
      .en_i,
      .alt_i(1'b0),
      .wide_i(g_term[Terms-1].sum),
      .reduced_o(sum_o)
  );
endmodule

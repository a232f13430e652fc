// Solves the key equation for exactly T errors, one Berlekamp-Massey step a cycle.
//
// The recurrence is taken to grow at every other step, as it does unless a leading minor of the
// syndrome's Hankel matrix is zero. So nothing is decided at run time. Such a degenerate syndrome
// gives a locator whose coefficient of z^T is zero; any other gives a multiple of the monic one.
//
// One row of cells holds the discrepancies still to come, and behind them the locator, as in
// Sarwate and Shanbhag's reformulation. Element i of a vector is at bit i * Degree.
// Latency and period: 2 T cycles. clear_i zeroes every register. Secret: all data.
module coset_cfs_key_equation #(
    parameter int Degree = 20,
    parameter logic [Degree:0] Modulus = 'h100009,
    parameter int T = 8
) (
    input  logic                    clk_i,
    input  logic                    clear_i,
    input  logic                    valid_i,
    output logic                    ready_o,
    input  logic [  2*T*Degree-1:0] syndrome_i,
    output logic                    valid_o,
    input  logic                    ready_i,
    output logic [(T+1)*Degree-1:0] locator_o
);
  localparam int Cells = 2 * T;

  logic load, run, grows;
  logic [$clog2(Cells)-1:0] step;
  logic [Degree-1:0] discrepancy, pivot_q;

  // The first step needs no product, and is done by the load.
  coset_cfs_stage #(Cells - 1) u_stage (
      .clk_i,
      .clear_i,
      .valid_i,
      .ready_o,
      .load_o(load),
      .run_o (run),
      .step_o(step),
      .valid_o,
      .ready_i
  );

  assign grows = step[0];
  assign discrepancy = g_cell[0].current_q;

  always_ff @(posedge clk_i)
    if (clear_i) pivot_q <= '0;
    else if (load) pivot_q <= syndrome_i[0+:Degree];
    else if (run && grows) pivot_q <= discrepancy;

  for (genvar i = 0; i < Cells; i++) begin : g_cell
    logic [Degree-1:0] first, above, current_d, current_q, previous_q;

    if (i == Cells - 1) begin : g_top
      assign {first, above} = {Degree'(1), Degree'(0)};
    end else begin : g_below
      assign {first, above} = {syndrome_i[(i+1)*Degree+:Degree], g_cell[i+1].current_q};
    end

    coset_cfs_dot #(Degree, Modulus, 2) u_update (
        .en_i (run),
        .a_i  ({above, previous_q}),
        .b_i  ({pivot_q, discrepancy}),
        .sum_o(current_d)
    );

    // A spent discrepancy is zeroed just before the locator moves down into its cell.
    logic is_spent;
    assign is_spent = load ? i == Cells - 2 : run && 32'(step) + i == Cells - 3;

    always_ff @(posedge clk_i) begin
      if (clear_i) current_q <= '0;
      else if (load) current_q <= first;
      else if (run) current_q <= current_d;

      if (clear_i || is_spent) previous_q <= '0;
      else if (load) previous_q <= first;
      else if (run && grows) previous_q <= above;
    end

    if (i <= T) begin : g_output
      assign locator_o[(T-i)*Degree+:Degree] = current_q;
    end
  end
endmodule

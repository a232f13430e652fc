// The Goppa unit under any bus traffic and from any power-on state, at a small size. Its blocks
// are cut out, and only keep the contract of job.sv.
module goppa_proof (
    input logic clk_i, rst_i, wb_cyc_i, wb_stb_i, wb_we_i,
    input logic [9:0] wb_adr_i,
    input logic [3:0] wb_sel_i,
    input logic [31:0] wb_dat_i
);
  import coset_goppa_pkg::*;

  logic [31:0] wb_dat_o;
  logic wb_ack_o;
  logic [3:0] stage_o;

  coset_goppa_wb #(7, 'h83, 6, 'h43, 5, 5, 2, 2, 2) dut (.*);

  answered #(.Limit(1), .Width(47)) u_bus (
      .clk_i, .rst_i, .request_i(wb_cyc_i && wb_stb_i), .ack_i(wb_ack_o),
      .details_i({wb_we_i, wb_adr_i, wb_sel_i, wb_dat_i})
  );

  // A wipe is followed from the bus: it begins, stays a wipe, and leads to an empty idle unit.
  logic wipe, started_q = 1'b0, asked_q = 1'b0, wiped_q = 1'b0, was_wiping_q = 1'b0;

  assign wipe = rst_i || asked_q;

  always_ff @(posedge clk_i) begin
    started_q <= 1'b1;
    asked_q <= wb_cyc_i && wb_stb_i && !wb_ack_o && !rst_i && wb_we_i && &wb_sel_i &&
        wb_adr_i == Command && wb_dat_i[2:0] == OpWipe;
    wiped_q <= wipe;
    was_wiping_q <= started_q && stage_o == StageWipe;
  end

  always_comb begin
    if (wiped_q) wipe_begins : assert (stage_o == StageWipe);
    if (was_wiping_q) begin
      wipe_leads_to_idle : assert (stage_o == StageWipe || stage_o == StageIdle);
      wipe_drops_all : assert (!dut.has_key && !dut.has_result && !dut.ok);
    end
  end

  logic t_fits;
  logic [31:0] settings;

  assign t_fits = dut.u_core.t inside {[1 : 5]};
  assign settings = 32'({dut.u_core.alt, dut.u_core.stride, dut.u_core.t, dut.u_core.length, stage_o});

  `define CONTRACT(name, wipe, starts, legal, done) \
  job #(.ProvingBlock(1'b0)) name ( \
      .clk_i, .checked_i(started_q), .wipe_i(dut.u_core.wipe), .start_i(starts), .legal_i(legal), \
      .settings_i(settings), .done_i(dut.u_core.done), .rank_i('0) \
  );

  `CONTRACT(u_support, wipe_key, dut.u_core.fill || dut.u_core.layer || dut.u_core.invert, 1'b1, support_done)
  `CONTRACT(u_syndrome, wipe, dut.u_core.sum_start, t_fits && dut.u_core.sum_terms != 0, sum_done)
  `CONTRACT(u_bm, wipe, dut.u_core.bm_start, t_fits, bm_done)
  `CONTRACT(u_dcmp, wipe, dut.u_core.eval_start, t_fits, eval_done)
  `CONTRACT(u_roots, wipe, dut.u_core.roots_start, 1'b1, roots_done)

  // Stages come in rising order, except that a key ends with a clear.
  logic sweeping;
  assign sweeping = stage_o == StageWipe || stage_o == StageClear;

  progress #(.Width(12), .Patience(8)) u_ends (
      .clk_i,
      .restart_i(wipe),
      .busy_i(started_q && stage_o != StageIdle),
      .rank_i(sweeping ? {4'd0, !dut.u_core.u_control.swept_q, ~dut.u_core.sweep} : {~stage_o, 8'd0})
  );
endmodule

// The host's end of a serial line: 8 data bits, no parity, one stop bit, bytes back to back.
module host_uart #(
    parameter int ClocksPerBit = 100
) (
    input  logic       clk_i,
    input  logic       send_valid_i,
    output logic       send_ready_o,
    input  logic [7:0] send_data_i,
    output logic       received_valid_o,
    output logic [7:0] received_data_o,
    output logic       tx_o,
    input  logic       rx_i
);
  logic [9:0] frame = '1;
  int sending = 0, receiving = 0;

  assign send_ready_o = sending == 0;
  assign tx_o = frame[0];

  always @(posedge clk_i) begin
    if (send_valid_i && send_ready_o) begin
      frame   <= {1'b1, send_data_i, 1'b0};
      sending <= 10 * ClocksPerBit - 1;
    end else if (sending != 0) begin
      sending <= sending - 1;
      if (sending % ClocksPerBit == 0) frame <= {1'b1, frame[9:1]};
    end

    received_valid_o <= 1'b0;
    if (receiving != 0 || !rx_i) receiving <= receiving + 1;
    if (receiving == 9 * ClocksPerBit + ClocksPerBit / 2) begin
      received_valid_o <= rx_i;
      receiving <= 0;
    end else if (receiving % ClocksPerBit == ClocksPerBit / 2) begin
      received_data_o <= {rx_i, received_data_o[7:1]};
    end
  end
endmodule
